import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { mario as game } from '../../../../shared/index.js';
import { ITEM_IDS } from '../../../../shared/games/mario/items.js';
import { MODE_IDS, MODES } from '../../../../shared/games/mario/modes.js';
import { endStar, fall, hit, newMario } from '../../../../shared/games/mario/rules.js';
import worked from '../../../cases/mario.json';
import { frozen } from '../../../support/frozen.js';

const DEAD = 'hit hit hit';

function actionFor(step) {
  if (step === 'hit' || step === 'shoot') return { type: step };
  return /^\d+$/.test(step) ? { type: 'collect', points: +step } : { type: 'find', item: step };
}

/** Plays the steps as a room would, and returns Mario with the events of the last step. */
function play(steps, mode = 'classic') {
  let now = 0;
  let outcome = { state: game.setup(game.options.parse({ mode }), { seed: '', now }), events: [] };
  for (const step of steps.split(' ').filter(Boolean)) {
    const state = frozen(outcome.state);
    if (step === 'fall') outcome = fall(state);
    else if (step.startsWith('wait')) {
      now += Number(step.split(':')[1] ?? 1000);
      const due = game.wakeAt(state);
      outcome = due !== null && due <= now ? game.wake(state, due) : { state, events: [] };
    } else outcome = game.act(state, game.action.parse(actionFor(step)), { seat: 0, now });
  }
  return outcome;
}

const after = (steps, mode?) => play(steps, mode).state;

/** The power that each remaining life starts with, from the present one on. */
function livesAhead(steps, mode) {
  const powers = [];
  for (let state = after(steps, mode); state.power !== 'dead'; state = fall(state).state) {
    powers.push(state.power);
  }
  return powers.join(' ');
}

it.each(worked.cases)('worked example: $mode, $steps', ({ mode, steps, after: expected }) => {
  expect(after(steps, mode)).toMatchObject(expected);
});

describe('the thirteen steps', () => {
  it.each([
    [1, '', { power: 'small' }],
    [1, 'hit', { power: 'small', lives: 2 }],
    [2, 'mushroom', { power: 'mushroom' }],
    [2, 'mushroom mushroom hit', { power: 'small', lives: 3 }],
    [3, 'hit hit', { power: 'small', lives: 1 }],
    [3, DEAD, { power: 'dead', lives: 0 }],
    [4, 'life', { lives: 4 }],
    [4, `${DEAD} life mushroom`, { power: 'mushroom', lives: 1 }],
    [5, 'fire-flower', { power: 'fire' }],
    [5, 'mushroom fire-flower mushroom', { power: 'fire' }],
    [5, 'fire-flower hit', { power: 'mushroom' }],
    [6, 'ice-flower mushroom', { power: 'ice' }],
    [6, 'ice-flower hit', { power: 'mushroom' }],
    [6, 'ice-flower fire-flower', { power: 'fire' }],
    [7, 'star hit hit hit', { power: 'small', lives: 3, star: true }],
    [7, 'star mushroom fire-flower', { power: 'fire', star: true }],
    [8, 'ice-flower yoshi', { power: 'ice', yoshi: true }],
    [8, 'yoshi hit', { power: 'small', lives: 3, yoshi: false }],
    [8, 'yoshi mushroom ice-flower', { power: 'ice', yoshi: true }],
    [9, '50 49', { lives: 3, points: 99 }],
    [9, '50 50', { lives: 4, points: 0 }],
    [9, `99 ${DEAD} life`, { points: 0 }],
  ])('step %i: %s', (_, steps, expected) => {
    expect(after(steps)).toMatchObject(expected);
  });

  it.each([
    ['', []],
    ['mushroom', []],
    ['fire-flower', [{ type: 'shot', projectile: 'fire' }]],
    ['ice-flower', [{ type: 'shot', projectile: 'ice' }]],
  ])('step 6: shooting after "%s"', (steps, events) => {
    expect(play(`${steps} shoot`)).toEqual({ state: after(steps), events });
  });

  it('step 10: Infinity has endless lives that start small', () => {
    expect(after('life 100 hit '.repeat(200), 'infinity')).toEqual(newMario('infinity'));
    expect(newMario('infinity')).toMatchObject({ power: 'small', lives: null });
  });

  it('step 11: BigWorld has two mushroom lives', () => {
    expect(livesAhead('', 'big-world')).toBe('mushroom mushroom');
  });

  it('step 12: TabulaRasa grows with each life, and a found life gives two', () => {
    expect(livesAhead('', 'tabula-rasa')).toBe('small mushroom fire');
    expect(livesAhead('life', 'tabula-rasa')).toBe('small mushroom mushroom mushroom fire');
  });

  it('step 13: Reanimation gives three more lives, and counts', () => {
    expect(after(`${DEAD} ${DEAD} hit`, 'reanimation')).toMatchObject({
      lives: 2,
      reanimations: 2,
    });
  });
});

describe('rulings', () => {
  it.each([...ITEM_IDS.filter((item) => item !== 'life'), '100', 'hit', 'shoot', 'fall'])(
    'dead Mario accepts and ignores %s',
    (step) => expect(play(`${DEAD} ${step}`)).toEqual({ state: after(DEAD), events: [] }),
  );

  it.each(['star yoshi', 'yoshi star'])('a star protects Yoshi: %s', (steps) => {
    expect(after(`${steps} hit`)).toMatchObject({ star: true, yoshi: true });
  });

  it('ends a star at exactly 1,000 ms, with or without a wake', () => {
    const starred = after('star');
    expect(game.wakeAt(starred)).toBe(1000);
    expect(endStar(starred, 999)).toEqual({ state: starred, events: [] });
    expect(hit(starred, 999).state).toEqual(starred);
    expect(hit(starred, 1000).state).toMatchObject({ star: false, lives: 2 });
    expect(game.wakeAt(after('star wait'))).toBeNull();
  });

  it('restarts the star for a second star, and for nothing else', () => {
    expect(game.wakeAt(after('star wait:600 star'))).toBe(1600);
    expect(game.wakeAt(after('star wait:600 yoshi fire-flower life 100 shoot hit'))).toBe(1000);
  });

  it('shoots from Yoshi and with a star, and keeps both', () => {
    expect(play('yoshi star ice-flower shoot')).toMatchObject({
      state: { star: true, yoshi: true },
      events: [{ type: 'shot', projectile: 'ice' }],
    });
  });

  it.each([
    ['classic', 'small small small small'],
    ['big-world', 'mushroom mushroom mushroom'],
    ['tabula-rasa', 'small mushroom mushroom fire'],
  ])('wins one life with points in %s, and plays it next', (mode, lives) => {
    expect(livesAhead('100', mode)).toBe(lives);
  });

  it('revives Mario with the lives that he would have gained', () => {
    expect(livesAhead('fall fall fall life', 'tabula-rasa')).toBe('mushroom mushroom');
  });

  it('postpones a reanimation for gained lives, then empties the account', () => {
    expect(after(`140 ${DEAD}`, 'reanimation')).toMatchObject({ reanimations: 0, points: 40 });
    expect(after(`140 ${DEAD} hit`, 'reanimation')).toMatchObject({ reanimations: 1, points: 0 });
  });

  it('takes a life, the star and Yoshi in a fall', () => {
    expect(after('fire-flower yoshi star 30 fall')).toEqual(after('30 hit'));
  });
});

describe('the game', () => {
  it.each([
    ['mushroom', [{ type: 'found', item: 'mushroom' }]],
    [
      '250',
      [
        { type: 'collected', points: 250 },
        { type: 'lives-gained', count: 2 },
      ],
    ],
    ['star hit', [{ type: 'hit', lost: 'nothing' }]],
    ['yoshi hit', [{ type: 'hit', lost: 'yoshi' }]],
    ['mushroom hit', [{ type: 'hit', lost: 'power' }]],
    ['star wait', [{ type: 'star-ended' }]],
    ['fall', [{ type: 'fell' }, { type: 'life-started', power: 'small' }]],
    [DEAD, [{ type: 'hit', lost: 'life' }, { type: 'died' }]],
  ])('says what happened after %s', (steps, events) => {
    expect(play(steps).events).toEqual(events);
  });

  it('reports a revival and a reanimation', () => {
    const types = ({ events }) => events.map(({ type }) => type);
    expect(types(play(`${DEAD} life`))).toEqual([
      'found',
      'lives-gained',
      'revived',
      'life-started',
    ]);
    expect(types(play(DEAD, 'reanimation'))).toEqual(['hit', 'reanimated', 'life-started']);
  });

  it('allows a rematch only while Mario is dead, and never finishes', () => {
    expect(['', DEAD, `${DEAD} life`].map((steps) => game.canRematch(after(steps)))).toEqual([
      false,
      true,
      false,
    ]);
    expect(game.finished(after(DEAD))).toBe(false);
  });

  it('defaults to the classic mode, and rejects others that it does not know', () => {
    expect(game.options.parse({})).toEqual({ mode: 'classic' });
    expect(game.options.safeParse({ mode: 'toString' }).success).toBe(false);
  });

  it.each([
    { type: 'find', item: 'constructor' },
    { type: 'find' },
    { type: 'fall' },
    ...[0, -1, 1.5, 10_001, '5'].map((points) => ({ type: 'collect', points })),
  ])('rejects the action %j', (action) => {
    expect(game.action.safeParse(action).success).toBe(false);
  });
});

describe('in any game', () => {
  const modes = fc.constantFrom(...MODE_IDS);
  const step = fc.oneof(
    fc.constantFrom(...ITEM_IDS, 'shoot', 'wait', 'wait:400'),
    fc.constantFrom('hit', 'fall'),
    fc.integer({ min: 1, max: 120 }).map(String),
  );
  const games = fc.array(step, { maxLength: 60, size: 'max' }).map((steps) => steps.join(' '));

  it('Mario stays consistent, plain JSON, and no rule changes its input', () => {
    fc.assert(
      fc.property(modes, games, (mode, steps) => {
        const mario = after(steps, mode);
        expect(JSON.parse(JSON.stringify(mario))).toStrictEqual(mario);
        expect(mario.points).toBeLessThan(100);
        expect(mario.star).toBe(mario.starEndsAt !== null);
        expect(mario.power === 'dead').toBe(mario.lives === 0);
        expect(mario.lives === null).toBe(mode === 'infinity');
        expect(mario.gainedLives).toBeLessThan(mario.lives || 1);
        expect(mario.lives - mario.gainedLives).toBeLessThanOrEqual(MODES[mode].lives.length);
        if (mario.lives === 0)
          expect(mario).toMatchObject({ points: 0, star: false, yoshi: false });
      }),
      { numRuns: 500 },
    );
  });

  it('points count the same in one lot as one at a time', () => {
    fc.assert(
      fc.property(modes, games, fc.integer({ min: 1, max: 300 }), (mode, steps, points) => {
        expect(after(`${steps} ${points}`, mode)).toEqual(after(steps + ' 1'.repeat(points), mode));
      }),
    );
  });
});
