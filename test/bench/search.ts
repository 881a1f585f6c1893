// How well searchBot plays. Name a part to run only that one.
import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { BOT_LEVELS } from '../../shared/game/game.js';
import { searchBot } from '../../shared/index.js';
import { connectFour, pig, ticTacToe } from '../shared/search/games.js';
import { installPeers } from './compare/servers.js';
import { machine, printHead, printRow } from './report.js';
import { OPPONENTS } from './search-players.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    games: { type: 'string', default: '100' },
    'time-ms': { type: 'string', default: '20' },
  },
});
const [games, timeMs] = [Number(values.games), Number(values['time-ms'])];

const PARTS = {
  'tic-tac-toe': [
    [ticTacToe, 'hard', 'perfect'],
    [ticTacToe, 'hard', 'random'],
  ],
  basics: [
    [connectFour, 'hard', 'random'],
    [pig, 'hard', 'hold at 20'],
  ],
  levels: [
    [ticTacToe, 'easy', 'perfect'],
    [connectFour, 'easy', 'random'],
    [connectFour, 'easy', 'beginner'],
    [connectFour, 'medium', 'easy'],
    [connectFour, 'hard', 'medium'],
  ],
  peer: [
    [connectFour, 'hard', 'boardgame.io'],
    // This shows that it has been given the rules rightly.
    [connectFour, 'boardgame.io', 'random'],
  ],
};

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Has both bots think in CPU time, so that a busy machine takes nothing from either. */
function thinkInCpuTime() {
  const wallMs = performance.now.bind(performance);
  let [readAt, reading] = [0, 0];
  performance.now = () => {
    // Asking the system costs more than a move does.
    if (wallMs() - readAt > 0.2) [readAt, reading] = [wallMs(), cpuMs()];
    return reading;
  };
}

async function botNamed(name, rules) {
  if (BOT_LEVELS.includes(name)) return searchBot(rules.game, rules.moves);
  if (name in OPPONENTS) return OPPONENTS[name](rules);
  installPeers();
  return (await import('./peers/boardgame-bot.js')).boardgameBot(rules);
}

async function playOne(game, players) {
  let state = game.setup(game.options.parse({}), { seed: randomUUID(), now: 0 });
  while (!game.finished(state)) {
    const seat = game.turn(state);
    const { bot, name, thoughtsMs } = players[seat];
    const startedAt = cpuMs();
    const action = await bot({ view: state, seat, level: name, timeMs });
    thoughtsMs.push(cpuMs() - startedAt);
    ({ state } = game.act(state, game.action.parse(action), { seat, now: 0 }));
  }
  return players[game.result(state).winners[0]];
}

async function match(rules, ...names) {
  const players = [];
  for (const name of names)
    players.push({ name, bot: await botNamed(name, rules), thoughtsMs: [] });
  // One game is not counted, so that neither bot's code is cold.
  await playOne(
    rules.game,
    players.map((player) => ({ ...player, thoughtsMs: [] })),
  );
  const winners = [];
  for (let played = 0; played < games; played++) {
    winners.push(await playOne(rules.game, played % 2 ? players.toReversed() : players));
  }
  const count = (player) => winners.filter((winner) => winner === player).length;
  const meanMs = ({ thoughtsMs }) =>
    (thoughtsMs.reduce((sum, ms) => sum + ms) / thoughtsMs.length).toFixed(1);
  const tally = [players[0], undefined, players[1]].map(count);
  printRow(rules.game.id, ...names, ...tally, players.map(meanMs).join(' / '));
}

const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (!parts.every((part) => part in PARTS)) {
  throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
}
thinkInCpuTime();
console.log(`${machine}. ${games} games each, at ${timeMs} ms of CPU time a move.`);
printHead('Game', 'Bot', 'Against', 'Won', 'Drawn', 'Lost', 'Mean ms a move');
for (const pairing of parts.flatMap((part) => PARTS[part])) await match(...pairing);
