import { setTimeout as sleep } from 'node:timers/promises';
import { alternate, each, withServers } from '../contest.js';
import { only } from '../servers.js';
import { kalahTables, movesEach, several, stagger, worldGame, worldTable } from '../tables.js';

const ROOMS = 100;
const WORLD = worldGame(500, 2);

async function kalahGames(server) {
  const tables = await kalahTables(ROOMS)(server);
  await movesEach(tables, 20);
  return tables;
}

/** From 2 to 40 steps old, so that the last whole state lies at every distance that it can. */
const worlds = async (server) => stagger(await several(ROOMS, () => worldTable(server, WORLD)), 20);

async function list(_tables, { url }) {
  const startedAt = performance.now();
  const response = await fetch(`${url}/api/rooms?live=true&limit=${ROOMS}`);
  const body = await response.arrayBuffer();
  const ms = performance.now() - startedAt;
  const { rooms } = JSON.parse(Buffer.from(body));
  if (rooms?.length !== ROOMS) throw new Error(`The lobby does not show ${ROOMS} rooms.`);
  return { ms, lists: 1 };
}

/** The lobby shows an empty room for a minute after its last move, and memory has it for less. */
async function unload({ server, tables }) {
  await movesEach(tables, 1);
  server.closeClients();
  const metrics = async () => (await fetch(`${server.url}/metrics`)).text();
  while (!/^parlour_rooms 0$/m.test(await metrics())) await sleep(250);
}

const timeLists = (entries, slices) =>
  withServers(entries, async (contenders) => {
    const time = async () =>
      (await alternate(contenders, list, { slices }))(({ ms, lists }) => ms / lists);
    const loaded = await time();
    await Promise.all(contenders.map(unload));
    return { loaded, unloaded: await time() };
  });

export async function lobby(names) {
  const parlours = only(names, 'parlour');
  const small = await timeLists(each(parlours, kalahGames), 40);
  const large = await timeLists(each(parlours, worlds, { game: WORLD }), 4);
  return {
    'Listing 100 Kalah rooms for the lobby, ms': small.loaded,
    '… when none is in memory': small.unloaded,
    'Listing 100 rooms of 500 things, ms': large.loaded,
    '… when none of those is in memory': large.unloaded,
  };
}
