import { MAX_STATE_LENGTH } from '../game/referee.js';
import { applyPatch } from '../patch/apply.js';
import { diff } from '../patch/diff.js';
import { Json } from '../patch/json.js';
import { writeOperations, type Operation } from '../patch/operation.js';
import { isRecord } from '../patch/plain.js';

// How the game's state is kept in a log: whole now and then, and as patches in between.

/** A patch in the log is one to the room, so it can go to viewers as it is. */
export const STATE_PATH = '/state';

/** With the rule on their length below, this bounds what loading a room costs. */
const MAX_PATCHES = 300;

/** The latest whole state in a log, and the patches since. */
export interface Trail {
  wholeLength: number;
  patches: number;
  patchesLength: number;
}

export interface Kept {
  state: Json;
  trail: Trail;
}

/** Where most of a large state changes, comparing it to the end would cost more than it saves. */
const GIVING_UP = { leastChanges: 300, lengthPerChange: 100 };

const readPatch: (json: string) => Operation[] = JSON.parse;

/** `same` is the state, if that is at hand. */
export function fromWhole(json: string, same = Json.ofText(json)): Kept {
  return { state: same, trail: { wholeLength: json.length, patches: 0, patchesLength: 0 } };
}

export function withPatches({ state, trail }: Kept, patches: string[]): Kept {
  const operations = new Array<Operation>().concat(...patches.map((json) => readPatch(json)));
  const room = operations.length > 0 && applyPatch({ state: state.value }, operations);
  return {
    state: isRecord(room) ? Json.ofValue(room.state) : state,
    trail: {
      wholeLength: trail.wholeLength,
      patches: trail.patches + patches.length,
      patchesLength: patches.reduce((sum, json) => sum + json.length, trail.patchesLength),
    },
  };
}

/** What changes in a state, or in a view of it. */
export function compareStates(before: Json, after: unknown, { wholeLength }: Trail): Operation[] {
  const maxChanges = Math.max(GIVING_UP.leastChanges, wholeLength / GIVING_UP.lengthPerChange);
  return diff(before.value, after, STATE_PATH, maxChanges);
}

/** `null` if the operations come to replacing the whole state, or if there are none to be had. */
export function writePatch(operations?: Operation[]): string | null {
  if (!operations || operations[0]?.path === STATE_PATH) return null;
  return `[${writeOperations(operations)}]`;
}

/** False when it is time for a whole state again. */
export function hasRoomFor(trail: Trail, patch: string): boolean {
  // A state grows by less than its patches, so it is measured before it can get too long.
  const allowance = Math.min(trail.wholeLength, MAX_STATE_LENGTH - trail.wholeLength);
  return trail.patches < MAX_PATCHES && trail.patchesLength + patch.length <= allowance;
}
