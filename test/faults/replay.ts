import { ok, strictEqual as same } from 'node:assert';

// What a log means, worked out without the product's code for patches and views.

/** Applies a JSON Patch in place, and throws unless every operation fits. */
function patched(value, patch) {
  const top = { value };
  for (const { op, path, value } of patch) {
    const keys = `value${path}`
      .split('/')
      .map((key) => key.replace(/~1/g, '/').replace(/~0/g, '~'));
    const key = keys.pop();
    const parent = keys.reduce((part, step) => part[step], top);
    const inList = Array.isArray(parent);
    const fits = op === 'add' ? !inList || key <= parent.length : Object.hasOwn(parent, key);
    ok(fits, `A patch cannot ${op} ${path}.`);
    if (inList) parent.splice(key, op === 'add' ? 0 : 1, ...(op === 'remove' ? [] : [value]));
    else if (op === 'remove') Reflect.deleteProperty(parent, key);
    else {
      const field = { value, enumerable: true, writable: true, configurable: true };
      Object.defineProperty(parent, key, field);
    }
  }
  return top.value;
}

/** The room after a `room:patch`. It uses up the one before. */
export const afterPatch = (room, { seq, at, patch }) => ({ ...patched(room, patch), seq, at });

/** A whole log, with each entry's whole `state` as text, and the `fields` that held at it. */
export function replay(log) {
  let before;
  return log.map((entry, seq) => {
    same(entry.seq, seq, 'The log has a gap.');
    let { state } = entry;
    if (entry.wholeSeq !== null) {
      same(entry.wholeSeq, before.wholeSeq ?? before.seq, 'A patch names the wrong whole entry.');
      state = JSON.stringify(patched({ state: JSON.parse(before.state) }, JSON.parse(state)).state);
    }
    return (before = { ...entry, state, fields: JSON.parse(entry.metadata) ?? before.fields });
  });
}

/** The state after a replayed action or wake, by the game's own rules. */
export function byTheRules(game, before, { kind, actor, action, at }) {
  const state = JSON.parse(before.state);
  const seat = actor < 0 ? state.turn : actor;
  if (kind === 'wake') return JSON.stringify(game.wake(state, at).state);
  if (kind !== 'act') return before.state;
  return JSON.stringify(game.act(state, JSON.parse(action), { seat, now: at }).state);
}

/** What a room or an update shows, as text, so that the order of keys counts. */
export const asText = ({ seq, at, status, state, seats, next, clock, events }) =>
  JSON.stringify({ seq, at, status, seats, next, clock, events, state });

/** What `asText` has to give for a seat at a replayed entry. A join tells of no events. */
export function dueTo(game, entry, seat, withEvents) {
  const { view = (state) => state, viewEvent = (event) => event } = game;
  const events = JSON.parse(entry.events).flatMap((event) => viewEvent(event, seat) ?? []);
  return asText({
    ...entry,
    next: entry.fields.next,
    clock: entry.fields.clock,
    seats: entry.fields.seats.map(
      (taken) =>
        taken && {
          ...taken,
          owner: undefined,
          since: undefined,
          seenAt: undefined,
          away: undefined,
        },
    ),
    state: view(JSON.parse(entry.state), entry.fields.gathering ? null : seat),
    events: withEvents ? events : undefined,
  });
}
