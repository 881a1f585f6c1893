import { ParlourError } from '../../shared/protocol/errors.js';
import {
  check,
  checkPlaying,
  readState,
  runAction,
  runWake,
  seatsToMove,
} from '../../shared/game/referee.js';
import { seatOf, type Draft, type Table } from './table.js';

/** In an open room, action ids belong to the room as a whole. */
const ANYONE = -1;

export interface Move {
  id: string;
  action: unknown;
  after?: number;
  follows?: string;
}

export function actorOf(table: Table, owner: string | null): number | null {
  return table.header.open ? ANYONE : seatOf(table, owner);
}

export function play(table: Table, actor: number | null, move: Move, now: number): Draft {
  const { game, head } = table;
  const action = check(game.action, move.action, 'action');
  if (actor === null) throw new ParlourError('NOT_SEATED', 'You have no seat in this room.');
  checkPlaying(head.status);
  if (move.after !== undefined && move.after !== head.seq) {
    throw new ParlourError('STALE', 'The game moved on before this action arrived.');
  }

  const before = readState(game, head);
  const seat = actor === ANYONE ? (seatsToMove(game, before)[0] ?? 0) : actor;
  // A spread with a new field costs V8 a new object shape on every move.
  const draft: Draft = runAction(game, before, action, { seat, now });
  draft.act = { actor, id: move.id, action };
  return draft;
}

/** The wake that is due by `now`. */
export function dueWake({ game, head, wakeAt }: Table, now: number): Draft | null {
  if (wakeAt === null || wakeAt > now) return null;
  return runWake(game, readState(game, head), wakeAt, head.at);
}
