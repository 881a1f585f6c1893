import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { SECTION_TILES } from '../../../../shared/games/mario-run/builder.js';
import { Course } from '../../../../shared/games/mario-run/course.js';
import { TILE, ticksToMs } from '../../../../shared/games/mario-run/units.js';
import { ITEM_IDS } from '../../../../shared/games/mario/items.js';
import { planRun } from '../../../support/runner.js';
import { START, Table } from './table.js';

const upTo = (count) => Array.from({ length: count }, (_, n) => n);
const ODD_SEEDS = [-1, 2 ** 32, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER];
const SEEDS = [...upTo(46), ...ODD_SEEDS];

const sections = (seed, from, count) => upTo(count).map((n) => new Course(seed).section(from + n));
const thingsOf = (seed, from, count) => sections(seed, from, count).flatMap(({ things }) => things);

describe('a course', () => {
  test('follows from its seed, in whatever order it is read', () => {
    const course = new Course(7);
    const backwards = upTo(40).map((n) => course.section(39 - n));
    expect(backwards.reverse()).toEqual(sections(7, 0, 40));
    const all = new Set(SEEDS.map((seed) => JSON.stringify(sections(seed, 0, 6))));
    expect(all.size).toBe(SEEDS.length);
  });

  // A stored run has only its seed, so its replay is right only while these hold. Never change them.
  test.for([
    [0, '13c9d1f20cb11bd3'],
    [1, '6676df1490ce57e7'],
    [42, 'd77b8a164f2ba304'],
    [-1, '0caeb8029e913cb0'],
    [4294967296, 'eee35ca3fefe1463'],
    [9007199254740991, 'a202d6a0e466c096'],
  ])('of seed %i is the one that stored runs were played on', ([seed, digest]) => {
    const course = JSON.stringify(sections(seed, 0, 60));
    expect(createHash('sha256').update(course).digest('hex').slice(0, 16)).toBe(digest);
  });

  test('offers every item within its first 450 tiles', () => {
    for (const seed of SEEDS) {
      const items = thingsOf(seed, 0, 14).flatMap(({ item }) => item ?? []);
      expect(new Set(items)).toEqual(new Set(ITEM_IDS));
    }
  });

  test('has more gaps, and more and quicker enemies, further on', () => {
    const measure = (from) => {
      const all = SEEDS.flatMap((seed) => sections(seed, from, 4));
      const enemies = all.flatMap(({ things }) => things).filter(({ kind }) => kind === 'enemy');
      return {
        gaps: all.flatMap(({ columns }) => columns).filter((tiles) => !tiles[0]).length,
        enemies: enemies.length,
        speed: Math.max(...enemies.map(({ speed }) => speed)),
      };
    };
    const [early, middle, late] = [0, 20, 50].map(measure);
    for (const key of ['gaps', 'enemies', 'speed']) {
      expect(middle[key], key).toBeGreaterThan(early[key]);
      expect(late[key], key).toBeGreaterThan(middle[key]);
    }
  });

  test('has level ground at each checkpoint, which no enemy reaches', () => {
    const unsafe = SEEDS.flatMap((seed) => {
      const course = new Course(seed);
      return upTo(70).filter((index) => {
        const { x, y } = course.checkpoint(index);
        const level = upTo(4).every(
          (n) => course.column(index * SECTION_TILES + n).length === y / TILE,
        );
        const near = (thing) => thing.x - 1.5 * TILE < x && x < thing.x + thing.range + 1.5 * TILE;
        return y === 0 || !level || course.things(x - 4 * TILE, x).some(near);
      });
    });
    expect(unsafe).toEqual([]);
  });
});

function getsThrough(seed) {
  const table = new Table({ seed });
  let sent = { tick: -Infinity, keys: null };
  for (const input of planRun(table.state, 2010)) {
    if (input.keys === sent.keys && input.tick - sent.tick < 60) continue;
    table.waitUntil(START + ticksToMs(input.tick));
    table.input(input.keys, { tick: input.tick });
    sent = input;
  }
  while (table.state.distance < 2000 && table.state.tick < table.state.pausesAt) table.wait(17);

  expect(table.state.distance).toBeGreaterThanOrEqual(2000);
  const harm = table.events.filter(
    ({ type, lost }) => type === 'fell' || (lost ?? 'nothing') !== 'nothing',
  );
  expect(harm).toEqual([]);
  expect(JSON.stringify(table.state).length).toBeLessThan(600);
}

describe('a scripted player gets through 2,000 tiles unharmed', () => {
  test.each(SEEDS.slice(0, 2))('with seed %i', getsThrough);
  test.each(SEEDS.slice(2))('with seed %i', { tags: 'slow' }, getsThrough);
});
