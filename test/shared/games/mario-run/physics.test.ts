import { describe, expect, test } from 'vitest';
import { Builder } from '../../../../shared/games/mario-run/builder.js';
import { Course } from '../../../../shared/games/mario-run/course.js';
import { Dice } from '../../../../shared/games/mario-run/dice.js';
import { KEY } from '../../../../shared/games/mario-run/keys.js';
import { advance, newRun } from '../../../../shared/games/mario-run/run.js';
import { TILE } from '../../../../shared/games/mario-run/units.js';
import { DOWN_TICKS, rearWall } from '../../../../shared/games/mario-run/world.js';
import { ITEM_IDS } from '../../../../shared/games/mario/items.js';
import { MODE_IDS } from '../../../../shared/games/mario/modes.js';
import { fall, find, newMario } from '../../../../shared/games/mario/rules.js';

const { left, right, jump, shoot } = KEY;
const FLOOR = 2 * TILE;

/** Level ground, but for what `build` lays from the start. He stands in column 1. */
function scene(build = () => {}, mario = {}, mode = 'classic') {
  const course = new Course(0);
  course.section = (index) => {
    const at = new Builder(index, 0, new Dice(0), 2);
    if (index === 0) build(at);
    return at.finish();
  };
  const played = {
    run: { ...newRun(mode, 0, 0), mario: { ...newMario(mode), ...mario }, pausesAt: Infinity },
    events: [],
    highest: 0,
    hold(keys, ticks) {
      for (let n = 0; n < ticks; n++) {
        const from = { ...played.run, queue: [[0, keys]] };
        const { run, happenings } = advance(from, from.tick + 1, course);
        played.run = run;
        played.highest = Math.max(played.highest, run.y);
        played.events.push(...happenings.map(({ event }) => event));
      }
      return played;
    },
    until(keys, reached) {
      for (let n = 0; n < 1000 && !reached(played.run); n++) played.hold(keys, 1);
      expect(reached(played.run)).toBe(true);
      return played;
    },
    all: (kind) => played.events.filter(({ type, name }) => (name ?? type) === kind),
  };
  return played;
}

const pit = (at) => {
  at.ground(6);
  at.gap(12);
};
const standingEnemy = (at) => at.enemy('walker', 7, 0, 0);

describe('moving', () => {
  test('a held jump is four tiles high, and a tap less than two', () => {
    expect(scene().hold(jump, 60).highest - FLOOR).toBeGreaterThan(4 * TILE);
    expect(scene().hold(jump, 1).hold(0, 60).highest - FLOOR).toBeLessThan(2 * TILE);
  });

  test('holding jump jumps once, and a press just before landing counts', () => {
    expect(scene().hold(jump, 200).all('jump')).toHaveLength(1);
    const early = scene().hold(jump, 30);
    early.until(0, ({ y }) => y < FLOOR + TILE).hold(jump, 10);
    expect(early.all('jump')).toHaveLength(2);
  });

  test('a jump just past an edge counts, and a later one does not', () => {
    const offEdge = () => scene(pit).until(right, ({ y }) => y < FLOOR);
    expect(offEdge().hold(right, 3).hold(jump, 5).all('jump')).toHaveLength(1);
    expect(offEdge().hold(right, 10).hold(jump, 5).all('jump')).toHaveLength(0);
  });

  test('walls stop him, and a ledge lets him up and carries him', () => {
    expect(scene((at) => at.brick(5, 0)).hold(right, 100).run.x).toBe(5 * TILE - 300);
    expect(scene().hold(left, 100).run.x).toBe(300);
    expect(scene((at) => at.ledge(1, 3, 1)).hold(jump, 100).run.y).toBe(FLOOR + 3 * TILE);
  });

  test('he can go back one section, and what lies behind is forgotten', () => {
    const played = scene((at) => at.coins(4, 0, 3)).hold(right, 100);
    expect(played.run).toMatchObject({ gone: { 0: 0b111 }, mario: { points: 3 } });
    const { run } = played.hold(right, 400).hold(left, 600);
    expect(run.gone).toEqual({});
    expect([rearWall(run), run.x]).toEqual([32 * TILE, 32 * TILE + 300]);
  });
});

describe('finding', () => {
  test.each(ITEM_IDS)(
    '%s leaps from its block to a runner, and does what the rules say',
    (item) => {
      const played = scene((at) => at.block(6, item)).until(right, ({ x }) => x > 5.4 * TILE);
      played.hold(right | jump, 10).until(right, () => played.all('found').length > 0);
      const now = played.run.mario.starEndsAt - 1000;
      expect(played.run.mario).toEqual(find(newMario('classic'), item, now).state);
    },
  );

  test('a block pays once, and the hundredth point wins a life', () => {
    const played = scene((at) => at.block(1, null), { points: 97 });
    played.hold(jump, 40).hold(0, 1).hold(jump, 40);
    expect(played.all('bump')).toHaveLength(2);
    expect(played.run.mario).toMatchObject({ points: 2, lives: 4 });
  });

  test('a star lasts sixty ticks, and bowls enemies over', () => {
    const played = scene((at) => {
      at.prize(4, 0, 'star');
      standingEnemy(at);
    }).until(right, ({ mario }) => mario.star);
    expect(played.hold(right, 59).run.mario).toMatchObject({ star: true, lives: 3, points: 2 });
    expect(played.hold(right, 1).run.mario.star).toBe(false);
  });
});

describe('enemies', () => {
  test('a stomp removes one and bounces him', () => {
    const played = scene(standingEnemy);
    played.run = { ...played.run, x: 7.5 * TILE, y: 6 * TILE };
    played.until(0, ({ vy }) => vy > 0).hold(0, 100);
    expect(played.run).toMatchObject({ y: FLOOR, mario: { lives: 3, points: 2 } });
  });

  test('one hits once, and again only after the grace', () => {
    const played = scene(standingEnemy, { power: 'fire', yoshi: true });
    played.run = { ...played.run, x: 7.5 * TILE };
    expect(played.hold(0, 90).all('hit')).toEqual([{ type: 'hit', lost: 'yoshi' }]);
    expect(played.hold(0, 1).run.mario.power).toBe('mushroom');
  });

  test('fire removes one', () => {
    const played = scene(standingEnemy, { power: 'fire' }).hold(shoot, 1).hold(right, 100);
    expect(played.all('shot')).toEqual([{ type: 'shot', projectile: 'fire' }]);
    expect(played.run.mario).toMatchObject({ power: 'fire', points: 2 });
  });

  test('ice makes one harmless, and something to stand on', () => {
    const played = scene(standingEnemy, { power: 'ice' }).hold(shoot, 1).hold(0, 30);
    played
      .until(right, ({ x }) => x > 6.6 * TILE)
      .hold(0, 30)
      .hold(jump, 80);
    expect(played.run).toMatchObject({ y: FLOOR + TILE, mario: { power: 'ice', points: 0 } });
  });

  test('without a flower he cannot shoot', () => {
    expect(scene(undefined, { power: 'mushroom' }).hold(shoot, 5).run.shots).toEqual([]);
  });
});

test.each(MODE_IDS)('in %s a fall costs what the rules say, and he restarts safely', (mode) => {
  const holding = { power: 'fire', yoshi: true, star: true, starEndsAt: 1e9 };
  const played = scene(pit, holding, mode);
  const { state } = fall(played.run.mario);
  played.until(right, ({ down }) => down > 0).hold(0, DOWN_TICKS + 100);
  expect(played.run).toMatchObject({ x: 1.5 * TILE, y: FLOOR, down: 0, mario: state });
});
