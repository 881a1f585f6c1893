import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../../../../server/games/kalah/engine/engine.js';
import { builtFile } from '../../../../../server/app/package.js';
import { legalPits, startPosition } from '../../../../../shared/games/kalah/board.js';
import { anyCapture, anyPosition, bruteForce, inPlay, margin, playLine } from '../positions.js';

const engineFor = ({ pits }, capture, bytes = 2 ** 16) =>
  new Engine(pits[0].length, capture, new Uint8Array(bytes));

describe('a proof agrees with brute force, all along its line', () => {
  const solvers = { always: bruteForce('always'), occupied: bruteForce('occupied') };
  const small = anyPosition(16).filter(
    (position) => inPlay(position) + position.pits[0].length <= 15,
  );

  function check(tableBytes, prepare = () => {}) {
    const property = fc.property(small, anyCapture, (position, capture) => {
      const solve = solvers[capture];
      const engine = engineFor(position, capture, tableBytes);
      prepare(engine, position);
      const verdict = engine.prove(position, Infinity);
      expect(verdict.value).toBe(position.turn === 0 ? solve(position) : 0 - solve(position));

      let now = position;
      for (const pit of engine.line(position, verdict, Infinity)) {
        now = playLine(now, [pit], capture);
        expect(solve(now)).toBe(solve(position));
      }
      expect([inPlay(now), margin(now, position.turn)]).toEqual([0, verdict.value]);
    });
    fc.assert(property, { numRuns: 150 });
  }

  test('with a roomy table', () => check(2 ** 16));

  test('with a table of four entries, in which everything collides', () => check(64));

  test('with a table full of estimates', () =>
    check(2 ** 16, (engine, position) => engine.deepen(position, 4, Infinity)));
});

test('a proof that was cut short leaves nothing false behind', () => {
  const start = startPosition(5, 3);
  const engine = engineFor(start, 'always', 2 ** 20);
  let attempts = 1;
  let verdict;
  while (!(verdict = engine.prove(start, 0))) attempts++;
  expect(attempts).toBeGreaterThan(5);
  expect(verdict.value).toBe(8);
});

test('a deep enough estimate is the true value', () => {
  const start = startPosition(4, 2);
  expect(engineFor(start, 'always').deepen(start, 40, Infinity).value).toBe(6);
});

test('any position gets a legal line and a possible value, even with no time', () => {
  const property = fc.property(anyPosition(400), anyCapture, fc.nat(3), (position, capture, ms) => {
    const engine = engineFor(position, capture);
    const verdict = engine.think(position, performance.now() + ms);
    const line = engine.line(position, verdict, 0);
    expect(legalPits(position)).toContain(verdict.pit);
    expect(line[0]).toBe(verdict.pit);
    expect(() => playLine(position, line, capture)).not.toThrow();
    expect(Math.abs(verdict.value - margin(position, position.turn))).toBeLessThanOrEqual(
      inPlay(position),
    );
  });
  fc.assert(property, { numRuns: 200 });
});

test('the search allocates nothing once it is compiled', () => {
  const program = `
    import { GCProfiler, getHeapStatistics } from 'node:v8';
    import { Engine } from '${builtFile('server/games/kalah/engine/engine.js')}';
    const start = ${JSON.stringify(startPosition(6, 3))};
    function measure() {
      const engine = new Engine(6, 'always', new Uint8Array(2 ** 22));
      const profiler = new GCProfiler();
      gc();
      profiler.start();
      const before = getHeapStatistics().used_heap_size;
      engine.deepen(start, 8, Infinity);
      engine.prove(start, Infinity);
      const bytes = getHeapStatistics().used_heap_size - before;
      return { bytesPerNode: bytes / engine.nodes, collections: profiler.stop().statistics.length };
    }
    measure();
    console.log(JSON.stringify(measure()));`;
  const flags = ['--expose-gc', '--no-concurrent-recompilation', '--input-type=module'];
  const measured = JSON.parse(execFileSync(process.execPath, [...flags, '-e', program]));
  expect(measured.collections).toBe(0);
  expect(measured.bytesPerNode).toBeLessThan(1);
});
