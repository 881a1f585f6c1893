import { showEvents } from '../game/referee.js';
import { diffFields } from '../patch/diff.js';
import { writeOperations } from '../patch/operation.js';
import type { Json } from '../patch/json.js';
import { isSame } from '../patch/plain.js';
import { publicMetadataSchema } from './document.js';
import type { Snapshot } from './log.js';
import { compareStates, STATE_PATH, writePatch } from './state.js';
import { pointOfView, roomAround, type Views } from './views.js';

type Seat = number | null;

/** What each seat is told of one entry, as JSON. */
export class Updates {
  #changedFields: string | undefined;
  #fieldOperations: string | undefined;
  #commonOperations: string | undefined;

  /** Whoever decided the entry has the `decided` patch, even if the log has a whole state. */
  constructor(
    readonly before: Views | null,
    readonly after: Views,
    private readonly decided?: string | null,
  ) {}

  /** An `Update`, with the whole view. */
  whole(seat: Seat): string {
    const { room } = this.after;
    this.#changedFields ??= changedFields(this.before?.room, room);
    const state = this.after.state(seat).text;
    const turn = this.after.turn(seat);
    const fields = `${turn ? `,"turn":[${turn.join()}]` : ''}${this.#changedFields}`;
    return `${this.#start(seat)},"status":"${room.head.status}","state":${state}${fields}}`;
  }

  /** A `RoomPatch`. It is made between two views of one viewer, so no secret can be in it. */
  patch(seat: Seat, seatBefore = seat): string {
    const { before, after } = this;
    if (!before) throw new Error('The first entry has nothing to patch.');
    const fields = (this.#fieldOperations ??= fieldOperations(before.room, after.room));
    const state =
      before.asStored && after.asStored
        ? (this.#commonOperations ??= this.#storedOperations(before))
        : this.#stateOperations(before.state(seatBefore), after.state(seat));
    const operations = joined(joined(state, fields), this.#turnOperation(before, seat, seatBefore));
    return `${this.#start(seat)},"patch":[${operations}]}`;
  }

  #turnOperation(before: Views, seat: Seat, seatBefore: Seat): string {
    const turn = this.after.turn(seat);
    if (!turn || isSame(turn, before.turn(seatBefore))) return '';
    return `{"op":"replace","path":"/turn","value":[${turn.join()}]}`;
  }

  #start(seat: Seat): string {
    const { game, header, head } = this.after.room;
    const events = showEvents(game, head.events, pointOfView(this.after.room, seat));
    return `{"roomId":"${header.id}","seq":${head.seq},"at":${head.at},"events":${events}`;
  }

  #storedOperations(before: Views): string {
    const { head } = this.after.room;
    const known = head.wholeSeq === null ? this.decided : head.state;
    return this.#stateOperations(before.state(null), this.after.state(null), known);
  }

  #stateOperations(was: Json, is: Json, known?: string | null): string {
    if (was === is) return '';
    const compare = known === undefined && !is.small;
    const patch = compare ? writePatch(compareStates(was, is.value, this.after.room.trail)) : known;
    return patch?.slice(1, -1) ?? `{"op":"replace","path":"${STATE_PATH}","value":${is.text}}`;
  }
}

const joined = (some: string, more: string): string => `${some}${some && more && ','}${more}`;

const changesOnlyState = (before: Snapshot | undefined, { head }: Snapshot): boolean =>
  head.metadata === null && head.status === before?.document.status;

/** The public fields that differ, with a comma before each. */
function changedFields(before: Snapshot | undefined, room: Snapshot): string {
  if (changesOnlyState(before, room)) return '';
  const was: Record<string, unknown> = before ? publicMetadataSchema.parse(before.document) : {};
  return Object.entries(publicMetadataSchema.parse(room.document))
    .filter(([field, value]) => !isSame(value, was[field]))
    .map(([field, value]) => `,"${field}":${JSON.stringify(value)}`)
    .join('');
}

function fieldOperations(before: Snapshot, room: Snapshot): string {
  if (changesOnlyState(before, room)) return '';
  const { seq, at } = room.head;
  return writeOperations(
    diffFields({ ...roomAround(before, null), seq, at }, { ...roomAround(room, null) }),
  );
}
