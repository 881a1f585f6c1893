import { setTimeout as sleep } from 'node:timers/promises';
import { drive } from '../../../dist/server/commands/load/drive.js';
import { startServer } from './servers.js';
import { endlessTable, kalahTable, MOVES_A_GAME, several } from './tables.js';

const SLICES = Number(process.env.SLICES ?? 7);

/** Gives each contender short slices in turn, so that a slow minute hits them all alike. */
async function alternate(contenders, slice, { warmUps = 2, between } = {}) {
  const ready = [];
  for (const { name, label = name, prepare } of contenders) {
    const server = await startServer(name);
    ready.push({ label, server, tables: await prepare(server), samples: [] });
  }
  for (let round = -warmUps; round < SLICES; round++) {
    for (const { server, tables, samples } of ready) {
      const before = await server.cpu();
      const tally = await slice(tables);
      const cpuPerMove = ((await server.cpu()) - before) / tally.moves;
      if (round >= 0) samples.push({ ...tally, cpuPerMove });
      await between?.(tables);
    }
  }
  for (const { server } of ready) await server.stop();
  return (figure) =>
    Object.fromEntries(ready.map(({ label, samples }) => [label, samples.map(figure)]));
}

const kalahRooms = (count) => (server) => several(count, (n) => kalahTable(server, n));
const each = (names, prepare) => names.map((name) => ({ name, prepare }));
const cpuPerMove = (sample) => sample.cpuPerMove;

async function movesEach(tables, count) {
  await Promise.all(
    tables.map(async (table) => {
      for (let made = 0; made < count; made++) await table.move();
    }),
  );
  return { moves: tables.length * count };
}

/** A slice is most of one game at every table. Its end and the next room's start are not timed. */
const playGames = (contenders) =>
  alternate(contenders, (tables) => movesEach(tables, MOVES_A_GAME), {
    warmUps: 1,
    between: (tables) => Promise.all(tables.map((table) => table.newGame())),
  });

/** What 5,000 more connections add to the resident memory of a server that has 1,000. */
async function idleMemory(names, roomSize) {
  const samples = {};
  for (let round = 0; round < Math.ceil(SLICES / 3); round++) {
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

/** Each gives rows of the table: a label, and the samples of each server. */
export const WORKLOADS = {
  async moves(names) {
    const by = await playGames(each(names, kalahRooms(500)));
    return { '500 rooms of 2: CPU per move, µs': by(cpuPerMove) };
  },

  async spectators(names) {
    const crowd = async (server) => [await kalahTable(server, 7, 2000)];
    // Fewer moves in all than one game has, so that nobody has to move to a new room.
    const moves = Math.floor(MOVES_A_GAME / (SLICES + 2));
    const by = await alternate(each(names, crowd), (tables) => movesEach(tables, moves));
    return {
      '2,000 spectators: CPU per delivered update, µs': by((sample) => sample.cpuPerMove / 2002),
    };
  },

  memory: async (names) => ({
    '5,000 idle connections in rooms of 2: memory each, kB': await idleMemory(names, 2),
    '… in rooms of 50': await idleMemory(names, 50),
  }),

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
    const by = await playGames([sized(500), sized(5000)]);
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
