import { setTimeout as sleep } from 'node:timers/promises';
import { each, FEW_SAMPLES, measure, withServers } from '../contest.js';
import { SERVERS } from '../servers.js';
import { startServer } from '../start.js';
import { kalahTable, several } from '../tables.js';

const HEARTBEAT_MS = 10_000;
/** The SDK still probes a few times after a game's last step. */
const SETTLING_MS = 21_000;

/** What 5,000 more connections add to the resident memory of a server that has 1,000. */
async function memoryEach(names, roomSize) {
  const samples = {};
  for (let round = 0; round < FEW_SAMPLES; round++) {
    for (const name of names) {
      const server = await startServer(name);
      const connect = async (count) => {
        await several(count / roomSize, (n) => kalahTable(server, n, roomSize - 2), 50 / roomSize);
        await sleep(1000);
        return server.memory();
      };
      const [before, after] = [await connect(1000), await connect(5000)];
      (samples[name] ??= []).push((after - before) / 5000 / 1000);
      await server.stop();
    }
  }
  return samples;
}

export const memory = async (names) => ({
  '5,000 idle connections in rooms of 2: memory each, kB': await memoryEach(names, 2),
  '… in rooms of 50': await memoryEach(names, 50),
});

/** What an idle page costs is up to its SDK, so each Parlour gets the one of its own checkout. */
async function seatTwoPages(server) {
  const { sdk } = SERVERS[server.name];
  if (!sdk) return kalahTable(server, 0);
  const { connect } = await import(sdk);
  const pages = [connect(server.url), connect(server.url)];
  server.clients.push(...pages);
  const { id } = await pages[0].create({ game: 'kalah' });
  for (const page of pages) await page.join(id, { as: 'player' });
}

/** Over one heartbeat, so that every sample has each connection's ping once. */
async function percentOfCore(server) {
  const { cpu, ms } = await measure(server, () => sleep(HEARTBEAT_MS));
  return (100 * cpu) / (ms * 1000);
}

/** Idle servers leave most of their core free, so all are measured at the same time. */
export function idle(names) {
  // How Colyseus flushes is all the same here, and this process can have only so many sockets.
  const idlers = names.filter((name) => SERVERS[name].sdk || name === 'Colyseus');
  const seatPages = (server) => several(2500, () => seatTwoPages(server));
  return withServers(each(idlers, seatPages), async (contenders) => {
    await sleep(SETTLING_MS);
    const samples = await Promise.all(
      contenders.map(async ({ server }) => [
        server.name,
        await several(FEW_SAMPLES, () => percentOfCore(server), 1),
      ]),
    );
    return { '5,000 idle pages in rooms of 2: CPU, % of a core': Object.fromEntries(samples) };
  });
}
