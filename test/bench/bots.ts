// Plays each Kalah level against the one below: 50 openings, each from both sides.
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { bot } from '../../dist/server/games/kalah/bot.js';
import { legalPits, sow, startPosition } from '../../shared/games/kalah/board.js';

const NEEDED_SCORE = 0.8;
const OPENING_MOVES = 4;

const { values } = parseArgs({
  options: {
    games: { type: 'string', default: '100' },
    pits: { type: 'string', default: '6' },
    stones: { type: 'string', default: '6' },
    capture: { type: 'string', default: 'always' },
  },
});
const { capture } = values;

/** Different positions after a few random moves, the same ones in every run. */
function openings(count) {
  const choices = fc.array(fc.noBias(fc.nat()), {
    minLength: OPENING_MOVES,
    maxLength: OPENING_MOVES,
  });
  const found = new Map();
  for (const moves of fc.sample(choices, { seed: 1, numRuns: 10 * count })) {
    let position = startPosition(Number(values.pits), Number(values.stones));
    for (const choice of moves) {
      const pits = legalPits(position);
      if (pits.length > 0) position = sow(position, pits[choice % pits.length], capture).position;
    }
    if (legalPits(position).length > 0) found.set(JSON.stringify(position), position);
  }
  return [...found.values()].slice(0, count);
}

/** Stands in for a child: takes an extra turn if it sees one, or else the most stones at once. */
function beginner(position) {
  const appeal = (pit) => {
    const { again, position: after } = sow(position, pit, capture);
    return (again ? 1000 : after.stores[position.turn]) + Math.random();
  };
  const moves = legalPits(position).map((pit) => ({ pit, appeal: appeal(pit) }));
  return moves.sort((a, b) => b.appeal - a.appeal)[0].pit;
}

function choose(level, position) {
  if (level === 'beginner') return beginner(position);
  return bot({ view: { ...position, capture }, seat: position.turn, level }).pit;
}

function match(stronger, weaker) {
  const results = { won: 0, drawn: 0, lost: 0 };
  const cpuBefore = process.cpuUsage();
  let slowest = 0;
  for (const opening of openings(Number(values.games) / 2)) {
    for (const seat of [0, 1]) {
      let game = { position: opening, winner: null };
      while (game.winner === null) {
        const { position } = game;
        const start = performance.now();
        const pit = choose(position.turn === seat ? stronger : weaker, position);
        slowest = Math.max(slowest, performance.now() - start);
        game = sow(position, pit, capture);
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

console.table([match('beginner', 'easy'), match('medium', 'easy'), match('hard', 'medium')]);
