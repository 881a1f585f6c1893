// Proves Kalah's starting positions, and checks the values against the published ones.
import { Engine } from '../../dist/server/games/kalah/engine/engine.js';
import { startPosition } from '../../shared/games/kalah/board.js';
import { PERFECT_GAMES } from '../server/games/kalah/positions.js';

function prove(pits, stones, capture, megabytes) {
  const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
  const engine = new Engine(pits, capture, new Uint8Array(megabytes * 2 ** 20));
  const { value } = engine.prove(startPosition(pits, stones), Infinity);
  const { user, system } = process.cpuUsage(cpuBefore);

  const published = PERFECT_GAMES.find(
    (game) => capture === 'always' && game.pits === pits && game.stones === stones,
  )?.value;
  if (published !== undefined && published !== value) process.exitCode = 1;
  return {
    game: `kalah(${pits},${stones})`,
    capture,
    value,
    ...(published !== undefined && { published }),
    nodes: engine.nodes,
    'table MB': megabytes,
    'CPU s': Math.round((user + system) / 1e4) / 100,
    'wall s': Math.round((performance.now() - start) / 10) / 100,
  };
}

const rows = [];
for (const capture of ['always', 'occupied']) {
  for (const pits of [4, 5, 6]) {
    for (let stones = 1; 2 * pits * stones <= 40; stones++) {
      rows.push(prove(pits, stones, capture, 64));
    }
  }
}
rows.push(prove(6, 4, 'always', 256));
console.table(rows);
