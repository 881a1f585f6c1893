// Plays each Kalah level against the one below: 50 openings, each from both sides.
import fc from 'fast-check';
import { bot } from '../../dist/server/games/kalah/bot.js';
import { legalPits, sow, startPosition } from '../../shared/games/kalah/board.js';

const NEEDED_SCORE = 0.8;
const OPENING_MOVES = 4;
const MATCHES = [
  ['beginner', 'easy'],
  ['medium', 'easy'],
  ['hard', 'medium'],
];

/** Different positions after a few random moves, the same ones in every run. */
function openings({ games, pits, stones, capture }) {
  const count = games / 2;
  const choices = fc.array(fc.noBias(fc.nat()), {
    minLength: OPENING_MOVES,
    maxLength: OPENING_MOVES,
  });
  const found = new Map();
  for (const moves of fc.sample(choices, { seed: 1, numRuns: 10 * count })) {
    let position = startPosition(pits, stones);
    for (const choice of moves) {
      const legal = legalPits(position);
      if (legal.length > 0)
        position = sow(position, legal[choice % legal.length], capture).position;
    }
    if (legalPits(position).length > 0) found.set(JSON.stringify(position), position);
  }
  return [...found.values()].slice(0, count);
}

/** Stands in for a child: takes an extra turn if it sees one, or else the most stones at once. */
function beginner(position, capture) {
  const appeal = (pit) => {
    const { again, position: after } = sow(position, pit, capture);
    return (again ? 1000 : after.stores[position.turn]) + Math.random();
  };
  const moves = legalPits(position).map((pit) => ({ pit, appeal: appeal(pit) }));
  return moves.sort((a, b) => b.appeal - a.appeal)[0].pit;
}

function choose(level, position, { capture, timeMs }) {
  if (level === 'beginner') return beginner(position, capture);
  return bot({ view: { ...position, capture }, seat: position.turn, level, timeMs }).pit;
}

function match(stronger, weaker, settings) {
  const results = { won: 0, drawn: 0, lost: 0 };
  const cpuBefore = process.cpuUsage();
  let slowest = 0;
  for (const opening of openings(settings)) {
    for (const seat of [0, 1]) {
      let game = { position: opening, winner: null };
      while (game.winner === null) {
        const { position } = game;
        const start = performance.now();
        const pit = choose(position.turn === seat ? stronger : weaker, position, settings);
        slowest = Math.max(slowest, performance.now() - start);
        game = sow(position, pit, settings.capture);
      }
      results[game.winner === 'draw' ? 'drawn' : game.winner === seat ? 'won' : 'lost']++;
    }
  }
  const { won, drawn, lost } = results;
  const score = (won + drawn / 2) / (won + drawn + lost);
  if (stronger !== 'beginner' && score < NEEDED_SCORE) process.exitCode = 1;
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    match: `${stronger} against ${weaker}`,
    ...results,
    score: `${(100 * score).toFixed(1)}%`,
    'slowest move ms': Math.round(slowest),
    'CPU s': Math.round((user + system) / 1e6),
  };
}

export function measureStrength(settings) {
  console.table(MATCHES.map(([stronger, weaker]) => match(stronger, weaker, settings)));
}
