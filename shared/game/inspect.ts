import { z } from 'zod';
import { nameless, type Game } from './game.js';
import { countMinSeats, countSeats } from './referee.js';

const TRIAL = { seed: '0'.repeat(32), now: 0 };

const expecting = (what: string): { error: (issue: { input?: unknown }) => string } => ({
  error: ({ input }) => (input === undefined ? `is missing (it is ${what})` : `must be ${what}`),
});

const rule = z
  .custom((value) => typeof value === 'function', expecting('a function'))
  .refine(
    (value) => Object.prototype.toString.call(value) !== '[object AsyncFunction]',
    'must not be async',
  );
const schema = z.custom(
  (value) => value instanceof z.ZodType,
  expecting('a zod 4 schema, such as one made with `z` from parlour/shared'),
);

const members = {
  id: z
    .string(expecting('1 to 64 lower-case letters, digits and hyphens'))
    .regex(/^[a-z0-9][a-z0-9-]{0,63}$/),
  title: z.string(expecting('a name of 1 to 64 characters')).trim().min(1).max(64).optional(),
  version: z.int32(expecting('a whole number from 1')).min(1).optional(),
  immutable: z.boolean(expecting('true or false')).optional(),
  options: schema,
  action: schema,
  seats: rule,
  setup: rule,
  act: rule,
  finished: rule,
  result: rule.optional(),
  wakeAt: rule.optional(),
  wake: rule.optional(),
  turn: rule.optional(),
  view: rule.optional(),
  viewEvent: rule.optional(),
  canRematch: rule.optional(),
  migrate: rule.optional(),
  minSeats: rule.optional(),
  join: rule.optional(),
  leave: rule.optional(),
  leaveAfterMs: z.int(expecting('a whole number of milliseconds from 1')).min(1).optional(),
  pauseWhenEmpty: z.boolean(expecting('true or false')).optional(),
  signals: z
    .strictObject(
      {
        schema,
        from: z.enum(['players', 'anyone'], expecting('"players" or "anyone"')).optional(),
      },
      expecting('{ schema, from? }'),
    )
    .optional(),
} satisfies Record<keyof Game, z.ZodType>;

// Strict, since a misspelt `view` would show every secret to everyone.
const shape = z.strictObject(members, {
  error: (issue) =>
    issue.code === 'unrecognized_keys'
      ? `"${issue.keys.join('", "')}" is not one of a game’s members (${Object.keys(members).join(', ')})`
      : 'it is not an object, such as defineGame returns',
});

/** Throws an error whose message is a clause that says what is wrong with the game. */
export function assertGame(value: unknown): asserts value is Game {
  assertShape(value);
  if (value.wakeAt && !value.wake) throw new Error('it has "wakeAt" but no "wake"');
  if (value.wake && !value.wakeAt) throw new Error('it has "wake" but no "wakeAt"');
  tryDefaults(value);
}

function assertShape(value: unknown): asserts value is Game {
  const problems = shape
    .safeParse(value)
    .error?.issues.map(({ path, message }) =>
      path.length === 0 ? message : `"${path.map(String).join('.')}" ${message}`,
    );
  if (problems) throw new Error(problems.join('; '));
}

/** Sets one room up, unless an option has no default. */
function tryDefaults(game: Game): void {
  const options = attempt('options', () => game.options.safeParse({}));
  if (!options.success) return;
  const seats = attempt('seats', () => countSeats(game, options.data));
  const players = nameless(attempt('minSeats', () => countMinSeats(game, options.data)) ?? seats);
  const state = attempt('setup', () => game.setup(options.data, { ...TRIAL, players }));
  if (state === undefined) throw new Error('"setup" returns no state');
  if (state instanceof Promise) throw new Error('"setup" must not be async');
  attempt('finished', () => game.finished(state));
  attempt('wakeAt', () => game.wakeAt?.(state));
  attempt('view', () => game.view?.(state, null));
}

function attempt<Result>(member: keyof Game, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    throw new Error(`with the default options, "${member}" throws ${String(cause)}`, { cause });
  }
}
