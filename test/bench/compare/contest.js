import { startServer } from './start.js';

export const SAMPLES = Number(process.env.SLICES ?? 7);
/** For workloads that take long for one. */
export const FEW_SAMPLES = Math.ceil(SAMPLES / 3);

/** An entry for each name, with `prepare` to set its tables, and `startServer`'s settings. */
export const each = (names, prepare, settings) =>
  names.map((name) => ({ name, prepare, ...settings }));

/** Has the servers of all entries running side by side for as long as `work` takes. */
export async function withServers(entries, work) {
  const contenders = [];
  for (const { name, prepare, ...settings } of entries) {
    const server = await startServer(name, settings);
    contenders.push({ server, variant: settings.variant, tables: await prepare(server) });
  }
  const result = await work(contenders);
  for (const { server } of contenders) await server.stop();
  return result;
}

/**
 * Gives each contender short slices of work in turn, there and back, so that a slow second hits
 * them all alike. A sample is the sum of `slices` of them, and `between` runs untimed after it.
 * Gives a function that picks a figure from the samples of one variant, by server.
 */
export async function alternate(contenders, slice, options = {}) {
  const { slices = 1, samples = SAMPLES, warmUps = 1, between } = options;
  const order = contenders.map((contender) => ({ ...contender, taken: [] }));
  for (let round = -warmUps; round < samples; round++) {
    for (const { taken } of order) taken.push({});
    for (let done = 0; done < slices; done++) {
      for (const { server, tables, taken } of order) {
        addTo(taken.at(-1), await measure(server, () => slice(tables, server)));
      }
      order.reverse();
    }
    for (const { tables } of order) await between?.(tables);
  }
  return (figure, wanted) =>
    Object.fromEntries(
      order
        .filter(({ variant }) => variant === wanted)
        .map(({ server, taken }) => [server.name, taken.slice(warmUps).map(figure)]),
    );
}

/** For a workload that needs its servers for nothing else. */
export const contest = (entries, slice, options) =>
  withServers(entries, (contenders) => alternate(contenders, slice, options));

/** For figures that do not depend on the machine's speed. */
export async function oneByOne(names, settings, rowsOf) {
  const rows = {};
  for (const name of names) {
    const server = await startServer(name, settings);
    for (const [label, samples] of Object.entries(await rowsOf(server))) {
      (rows[label] ??= {})[name] = samples;
    }
    await server.stop();
  }
  return rows;
}

/** Sample by sample, for each server that has both. */
export const ratios = (above, below) =>
  Object.fromEntries(Object.keys(above).map((name) => [name, divide(above[name], below[name])]));

export const divide = (above, below) => below && above?.map((value, n) => value / below[n]);

export const cpuPerMove = ({ cpu, moves }) => cpu / moves;

/** What `work` gives, with the `ms` that it took and what the server used meanwhile. */
export async function measure(server, work) {
  const before = await server.usage();
  const startedAt = performance.now();
  const tally = await work();
  const ms = performance.now() - startedAt;
  const used = Object.entries(await server.usage()).map(([name, sum]) => [
    name,
    sum - before[name],
  ]);
  return { ms, ...tally, ...Object.fromEntries(used) };
}

function addTo(sample, tally) {
  for (const [name, value] of Object.entries(tally)) sample[name] = (sample[name] ?? 0) + value;
}
