import { drive } from '../../../../dist/server/commands/load/drive.js';
import { contest, cpuPerMove, each, ratios, SAMPLES } from '../contest.js';
import { kalahTable, kalahTables, MOVES_A_GAME, movesEach } from '../tables.js';

const MOVES_A_SLICE = 5;

/** A sample is most of one game at every table. Its end and the next room's start are not timed. */
const playGames = (entries) =>
  contest(entries, (tables) => movesEach(tables, MOVES_A_SLICE), {
    slices: MOVES_A_GAME / MOVES_A_SLICE,
    between: (tables) => Promise.all(tables.map((table) => table.newGame())),
  });

export async function moves(names) {
  const by = await playGames(each(names, kalahTables(500)));
  return {
    '500 rooms of 2: CPU per move, µs': by(cpuPerMove),
    '… on the event loop alone': by((sample) => sample.loopCpu / sample.moves),
  };
}

export async function spectators(names) {
  const crowd = async (server) => [await kalahTable(server, 7, 2000)];
  const warmUps = 2;
  // Fewer moves in all than one game has, so that nobody has to move to a new room.
  const count = Math.floor(MOVES_A_GAME / (SAMPLES + warmUps));
  const by = await contest(each(names, crowd), (tables) => movesEach(tables, count), { warmUps });
  return {
    '2,000 spectators: CPU per delivered update, µs': by((sample) => cpuPerMove(sample) / 2002),
  };
}

export async function latency(names) {
  async function slice(tables) {
    const { delays } = await drive(tables, { seconds: 3, rate: 1000 });
    return { p50: delays.percentile(50) / 1000, p99: delays.percentile(99) / 1000 };
  }
  const by = await contest(each(names, kalahTables(100)), slice, { warmUps: 2 });
  return {
    '1,000 moves a second: move to opponent, p50, ms': by(({ p50 }) => p50),
    '… p99, ms': by(({ p99 }) => p99),
  };
}

export async function rooms() {
  const sized = (count) => ({ name: 'Parlour', variant: count, prepare: kalahTables(count) });
  const by = await playGames([sized(500), sized(5000)]);
  return {
    '5,000 rooms against 500: CPU per move, ratio': ratios(
      by(cpuPerMove, 5000),
      by(cpuPerMove, 500),
    ),
  };
}
