import { setTimeout as sleep } from 'node:timers/promises';
import { drive } from '../../../dist/server/load/drive.js';
import { startServer } from './servers.js';
import { endlessTable, kalahTable, several } from './tables.js';

const SLICES = Number(process.env.SLICES ?? 7);

/** Gives each contender short slices in turn, so that a slow minute hits them all alike. */
async function alternate(contenders, slice, { warmUps = 2, slices = SLICES } = {}) {
  const ready = [];
  for (const { name, label = name, prepare } of contenders) {
    const server = await startServer(name);
    ready.push({ label, server, tables: await prepare(server), samples: [] });
  }
  for (let round = -warmUps; round < slices; round++) {
    for (const { server, tables, samples } of ready) {
      const before = await server.cpu();
      const tally = await slice(tables);
      const cpuPerMove = ((await server.cpu()) - before) / tally.moves;
      if (round >= 0) samples.push({ ...tally, cpuPerMove });
    }
  }
  for (const { server } of ready) await server.stop();
  return (figure) =>
    Object.fromEntries(ready.map(({ label, samples }) => [label, samples.map(figure)]));
}

const kalahRooms = (count) => (server) => several(count, (n) => kalahTable(server, n));
const each = (names, prepare) => names.map((name) => ({ name, prepare }));
const flatOut = (seconds) => (tables) => drive(tables, { seconds });
const cpuPerMove = (sample) => sample.cpuPerMove;

async function movesEach(tables, count) {
  await Promise.all(
    tables.map(async (table) => {
      for (let made = 0; made < count; made++) await table.move();
    }),
  );
  return { moves: tables.length * count };
}

/** Each gives rows of the table: a label, and the samples of each server. */
export const WORKLOADS = {
  async moves(names) {
    const by = await alternate(each(names, kalahRooms(500)), flatOut(3));
    return { '500 rooms of 2: CPU per move, µs': by(cpuPerMove) };
  },

  async spectators(names) {
    const crowd = async (server) => [await kalahTable(server, 7, 2000)];
    // Fewer moves in all than one game has, so that nobody has to move to a new room.
    const by = await alternate(each(names, crowd), (tables) => movesEach(tables, 10));
    return {
      '2,000 spectators: CPU per delivered update, µs': by((sample) => sample.cpuPerMove / 2002),
    };
  },

  async memory(names) {
    const [resident, heap] = [{}, {}];
    for (let round = 0; round < Math.ceil(SLICES / 3); round++) {
      for (const name of names) {
        const server = await startServer(name);
        const connect = async (rooms) => {
          for (let n = 0; n < rooms; n++) await kalahTable(server, n, 48);
          await sleep(1000);
          return server.memory();
        };
        const [before, after] = [await connect(20), await connect(100)];
        (resident[name] ??= []).push((after.rss - before.rss) / 5000 / 1000);
        (heap[name] ??= []).push((after.heap - before.heap) / 5000 / 1000);
        await server.stop();
      }
    }
    return {
      '5,000 idle connections: resident memory each, kB': resident,
      '… of which live heap, kB': heap,
    };
  },

  async latency(names) {
    const by = await alternate(each(names, kalahRooms(100)), (tables) =>
      drive(tables, { seconds: 3, rate: 1000 }),
    );
    const percentile = (rank) => by(({ delays }) => delays.percentile(rank) / 1000);
    return {
      '1,000 moves a second: move to opponent, p50, ms': percentile(50),
      '… p99, ms': percentile(99),
    };
  },

  async rooms() {
    const sized = (count) => ({ name: 'Parlour', label: count, prepare: kalahRooms(count) });
    const by = await alternate([sized(500), sized(5000)], flatOut(3));
    return { '5,000 rooms against 500: CPU per move, ratio': ratio(by(cpuPerMove), 5000, 500) };
  },

  async history() {
    const aged = (entries) => ({
      name: 'Parlour',
      label: entries,
      async prepare(server) {
        const tables = await several(100, () => endlessTable(server));
        await movesEach(tables, entries);
        return tables;
      },
    });
    const by = await alternate([aged(500), aged(5000)], (tables) => movesEach(tables, 40), {
      warmUps: 0,
    });
    return {
      '5,000 entries a room against 500: CPU per move, ratio': ratio(by(cpuPerMove), 5000, 500),
    };
  },
};

function ratio(samples, large, small) {
  return { Parlour: samples[large].map((value, slice) => value / samples[small][slice]) };
}
