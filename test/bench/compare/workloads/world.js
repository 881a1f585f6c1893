import { contest, cpuPerMove, each, ratios } from '../contest.js';
import { only, SERVERS } from '../servers.js';
import { playRound, several, stagger, worldGame, worldTable } from '../tables.js';

const ROOMS = 40;
/** A slice is 8 steps in each room. */
const SAMPLING = { slices: 5 };

function playing(names, variant, game) {
  // The larger a world, the more patches lie between two whole states.
  const ages = game.options.things > 500 ? ROOMS : 4;
  const prepare = async (server) =>
    stagger(await several(ROOMS, () => worldTable(server, game)), ages);
  return each(names, prepare, { variant, game, countBytes: true });
}

const withWorlds = (names) => only(names, 'parlour', 'colyseus');
const withImmutable = (names) => names.filter((name) => SERVERS[name].knowsImmutable);

/** The same rules twice: as any game, and with the promise that they change no input. */
const bothWays = (names, game) => [
  ...playing(withWorlds(names), game.id, game),
  ...playing(withImmutable(names), `immutable ${game.id}`, { ...game, immutable: true }),
];

/** A server that has no `immutable` shows its only figure again, to be compared with. */
const atBest = (by, id) => ({ ...by(cpuPerMove, id), ...by(cpuPerMove, `immutable ${id}`) });

/** Bytes are a mean over the whole run, since whole states lie between the patches. */
function perStep(by, variant, bytes) {
  const sum = (samples, figure) => samples.reduce((all, sample) => all + figure(sample), 0);
  const mean = (samples) => sum(samples, bytes) / sum(samples, ({ moves }) => moves);
  const samples = Object.entries(by((sample) => sample, variant));
  return Object.fromEntries(samples.map(([name, taken]) => [name, [mean(taken)]]));
}

const sentToEach = ({ sent }) => sent / 8;

export async function world(names) {
  const tiny = playing(withWorlds(names), 'tiny world', worldGame(10));
  const by = await contest([...bothWays(names, worldGame(500)), ...tiny], playRound, SAMPLING);
  return {
    '500 things, 10 move, 8 players: bytes sent to each, a step': perStep(by, 'world', sentToEach),
    '… bytes stored, a step': perStep(by, 'world', ({ stored }) => stored),
    '… CPU a step, µs': by(cpuPerMove, 'world'),
    '… with `immutable`, on a server that has it': atBest(by, 'world'),
    '… with only the 10 things, for scale': by(cpuPerMove, 'tiny world'),
  };
}

export async function views(names) {
  const by = await contest(bothWays(names, { ...worldGame(500), id: 'fog' }), playRound, SAMPLING);
  return {
    '500 things in 8 different views: bytes sent to each, a step': perStep(by, 'fog', sentToEach),
    '… CPU a step, µs': by(cpuPerMove, 'fog'),
    '… with `immutable`, on a server that has it': atBest(by, 'fog'),
  };
}

export async function largeWorld(names) {
  const able = [...withImmutable(names), ...only(names, 'colyseus')];
  const sized = (things) => playing(able, things, { ...worldGame(things), immutable: true });
  const by = await contest([...sized(500), ...sized(5000)], playRound, SAMPLING);
  const [small, large] = [by(cpuPerMove, 500), by(cpuPerMove, 5000)];
  return {
    '5,000 things, 10 move, `immutable`: CPU a step, µs': large,
    '… against 500 things, ratio': ratios(large, small),
  };
}
