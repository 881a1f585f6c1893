import { ParlourError } from '../protocol/errors.js';
import type { Game } from '../game/game.js';
import { findChange, findNonJson } from './json.js';

const CENTURY_MS = 100 * 365.25 * 86_400_000;

/** Two worlds that disagree on the time and on every `Math.random()`. Pure rules cannot tell. */
const WORLDS = [
  { skewMs: -CENTURY_MS, firstDraw: 0, stride: 0.618_033_988_7 },
  { skewMs: CENTURY_MS + 11_111_111_111, firstDraw: 0.999_999_999, stride: 0.414_213_562_3 },
];

/** The same game, but a rule that is not a pure function over JSON throws an error that says so. */
export function strictly(game: Game): Game {
  const members = Object.entries(game).map(
    ([name, member]: [string, unknown]): [string, unknown] => [
      name,
      typeof member === 'function'
        ? strictRule(game, name, (inputs) => Reflect.apply(member, game, inputs))
        : member,
    ],
  );
  return { ...game, ...Object.fromEntries(members) };
}

function strictRule(game: Game, name: string, rule: (inputs: unknown[]) => unknown): unknown {
  let last: { result: unknown; json: string } | undefined;
  return (...inputs: unknown[]): unknown => {
    const result = watch(name, inputs, () => rule(inputs));
    if (!game.immutable) return result;
    // The server keeps what such a game returns, so one seat could be shown another's view.
    if (last && describe(last.result) !== last.json) {
      throw new Error(`"${name}" changes what it returned before, which "immutable" rules out.`);
    }
    last = { result, json: describe(result) };
    return result;
  };
}

function watch(name: string, inputs: unknown[], rule: () => unknown): unknown {
  const nonJson = findNonJson(inputs, '');
  const before = nonJson ?? JSON.stringify(inputs);
  const [first, second] = WORLDS.map((world) => {
    const result = attempt(name, () => inWorld(world, rule));
    if (describe(inputs) !== before) {
      const place =
        !nonJson && findChange(JSON.parse(before), inputs, '')?.replace(/^\[\d\]\.?/, '');
      throw new Error(`"${name}" mutates its input${place ? `, at ${place}` : ''}.`);
    }
    // JSON has no undefined, but a rule may well return nothing, as `viewEvent` does to hide.
    const found = findNonJson(result ?? null, 'result');
    if (found) throw new Error(`"${name}" returns what does not survive JSON: ${found}.`);
    return result;
  });
  if (describe(first) !== describe(second)) {
    throw new Error(`"${name}" is not deterministic: the same input gave two results.`);
  }
  return first;
}

function attempt(name: string, rule: () => unknown): unknown {
  try {
    return rule();
  } catch (cause) {
    // The server, too, takes this for a refusal.
    if ((name === 'act' || name === 'join') && cause instanceof ParlourError) throw cause;
    throw new Error(`"${name}" throws: ${String(cause)}`, { cause });
  }
}

function describe(value: unknown): string {
  return findNonJson(value ?? null, '') ?? JSON.stringify(value ?? null);
}

function inWorld(
  { skewMs, firstDraw, stride }: (typeof WORLDS)[number],
  rule: () => unknown,
): unknown {
  const real = { Date: globalThis.Date, random: Reflect.get(Math, 'random') };
  const now = (): number => real.Date.now() + skewMs;
  let draws = 0;
  Object.assign(Math, { random: () => (firstDraw + stride * draws++) % 1 });
  globalThis.Date = new Proxy(real.Date, {
    get: (target, key): unknown => (key === 'now' ? now : Reflect.get(target, key)),
    construct: (target, given): object =>
      Reflect.construct<unknown[], object>(target, given.length > 0 ? given : [now()]),
  });
  try {
    return rule();
  } finally {
    Object.assign(Math, { random: real.random });
    globalThis.Date = real.Date;
  }
}
