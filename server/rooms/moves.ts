import { ParlourError } from '../../shared/errors.js';
import { check } from '../schemas.js';
import { readState, seatOf, statusOf, wakeTime, type Draft, type Table } from './table.js';

/** In an open room, action ids belong to the room as a whole. */
const ANYONE = -1;

export interface Move {
  id: string;
  action: unknown;
  after?: number;
}

export function actorOf(table: Table, owner: string | null): number | null {
  return table.header.open ? ANYONE : seatOf(table, owner);
}

export function play(table: Table, actor: number | null, move: Move, now: number): Draft {
  const { game, head } = table;
  const action = check(game.action, move.action, 'action');
  if (actor === null) throw new ParlourError('NOT_SEATED', 'You have no seat in this room.');
  if (head.status === 'waiting') {
    throw new ParlourError('NOT_STARTED', 'The game starts when every seat is taken.');
  }
  if (head.status === 'finished') throw new ParlourError('GAME_OVER', 'The game is over.');
  if (move.after !== undefined && move.after !== head.seq) {
    throw new ParlourError('STALE', 'The game moved on before this action arrived.');
  }

  const before = readState(game, head);
  const seat = actor === ANYONE ? (game.turn?.(before) ?? 0) : actor;
  const result = game.act(before, action, { seat, now });
  if ('refused' in result) throw new ParlourError(result.refused, result.message);
  const { state, events } = result;
  return {
    at: now,
    status: statusOf(game, state),
    state,
    events,
    act: { actor, id: move.id, action },
  };
}

/** The wake that is due by `now`, at its scheduled time, so that ticks never drift. */
export function dueWake({ game, head, wakeAt }: Table, now: number): Draft | null {
  if (wakeAt === null || wakeAt > now) return null;
  if (!game.wake) throw new Error(`${game.id} has wakeAt but no wake.`);
  const at = Math.max(wakeAt, head.at);
  const { state, events } = game.wake(readState(game, head), at);
  const status = statusOf(game, state);
  if (status === 'playing' && (wakeTime(game, state) ?? Infinity) <= wakeAt) {
    throw new Error(`A wake of ${game.id} did not move its timer on.`);
  }
  return { at, status, state, events };
}
