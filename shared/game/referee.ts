import type { ZodType } from 'zod';
import type { Json } from '../patch/json.js';
import { ParlourError } from '../protocol/errors.js';
import { resultSchema, type Game, type GameResult, type Outcome, type Refusal } from './game.js';
import type { Status } from '../protocol/index.js';
import { cutText } from '../protocol/text.js';

// How a game's rules are applied.

export const MAX_SEATS = 1000;
export const MAX_STATE_LENGTH = 1024 * 1024;

/** What one of a game's rules leads to. */
export interface Step {
  status: Status;
  state: unknown;
  events?: unknown[];
}

/** Gives the checked value, or refuses it in words that name the field. */
export function check<Value>(schema: ZodType<Value>, input: unknown, label?: string): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.slice(0, 3).map(({ path, message }) => {
    const field = [...(label ? [label] : []), ...path].map(String).join('.');
    return `${field || 'request'}: ${message}`;
  });
  throw new ParlourError('BAD_REQUEST', cutText(problems.join('; '), 500));
}

export const versionOf = (game: Game): number => game.version ?? 1;

export const statusOf = (game: Game, state: unknown): Status =>
  game.finished(state) ? 'finished' : 'playing';

export function countSeats(game: Game, options: unknown): number {
  const count = game.seats(options);
  if (Number.isInteger(count) && count >= 0 && count <= MAX_SEATS) return count;
  throw new Error(`${game.id} asked for ${count} seats: the range is 0 to ${MAX_SEATS}.`);
}

/** `undefined` for a game that starts when its last seat is taken. */
export function countMinSeats(game: Game, options: unknown): number | undefined {
  if (!game.minSeats) return undefined;
  const [least, most] = [game.minSeats(options), countSeats(game, options)];
  if (Number.isInteger(least) && least >= 1 && least <= most) return least;
  throw new Error(`${game.id} asked for at least ${least} players: the range is 1 to ${most}.`);
}

export function writeState(game: Game, state: unknown): string {
  const json = state === undefined ? '' : JSON.stringify(state);
  if (json && json.length <= MAX_STATE_LENGTH) return json;
  throw new Error(
    `The state of ${game.id} must be JSON of at most ${MAX_STATE_LENGTH} characters.`,
  );
}

/** A fresh copy each time, unless the game has promised not to change what it is given. */
export function readState(
  game: Game,
  { state, version }: { state: Json; version: number },
): unknown {
  if (version === versionOf(game)) return game.immutable ? state.value : state.copy();
  if (version < versionOf(game) && game.migrate) return game.migrate(state.copy(), version);
  throw new Error(
    `Version ${versionOf(game)} of ${game.id} cannot read a state of version ${version}.`,
  );
}

export function wakeTime(game: Game, state: unknown): number | null {
  const asked = game.wakeAt?.(state) ?? null;
  if (asked === null) return null;
  if (Number.isSafeInteger(Math.ceil(asked))) return Math.ceil(asked);
  throw new Error(`wakeAt of ${game.id} gave ${asked}, which is not a time.`);
}

export function seatsToMove(game: Game, state: unknown): number[] {
  return [game.turn?.(state) ?? []].flat();
}

const givenResultSchema = resultSchema.strict().nullable();

export function resultOf(game: Game, state: unknown): GameResult | null {
  const result = givenResultSchema.safeParse(game.result?.(state));
  if (result.success) return result.data;
  const shape = '{ winners: [...], draw?: true, scores?: [...], places?: [...] } or null';
  throw new Error(`"result" of ${game.id} must return ${shape}.`);
}

/** A wake that was due at `wakeAt` has to move the timer past that. */
export function runWake(game: Game, before: unknown, wakeAt: number, now: number): Step {
  if (!game.wake) throw new Error(`${game.id} has wakeAt but no wake.`);
  const step = stepOf(game, 'wake', game.wake(before, now));
  if (step.status === 'playing' && (wakeTime(game, step.state) ?? Infinity) <= wakeAt) {
    throw new Error(`A wake of ${game.id} did not move its timer on.`);
  }
  return step;
}

/**
 * Takes what a rule has returned, and throws its refusal. Rules in JavaScript may return anything,
 * and a bare state would fail far from its cause.
 */
export function stepOf(
  game: Game,
  rule: 'act' | 'wake' | 'join' | 'leave',
  result: Outcome<unknown, unknown> | Refusal | undefined,
): Step {
  const mayRefuse = rule === 'act' || rule === 'join';
  if (result && typeof result === 'object') {
    if ('state' in result && Array.isArray(result.events ?? [])) {
      return { status: statusOf(game, result.state), state: result.state, events: result.events };
    }
    if ('refused' in result && mayRefuse) throw new ParlourError(result.refused, result.message);
  }
  const orRefusal = mayRefuse ? ' or refuse(...)' : '';
  throw new Error(`"${rule}" of ${game.id} must return { state, events?: [...] }${orRefusal}.`);
}

export function showState(game: Game, state: unknown, seat: number | null): unknown {
  return game.view ? (game.view(state, seat) ?? null) : state;
}

/** Takes and gives a list of events as JSON. */
export function showEvents(game: Game, json: string, seat: number | null): string {
  if (!game.viewEvent) return json;
  const events: unknown = JSON.parse(json);
  const shown = Array.isArray(events) ? events.map((event) => game.viewEvent?.(event, seat)) : [];
  return JSON.stringify(shown.filter((event) => event !== null && event !== undefined));
}
