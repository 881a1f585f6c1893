import { check, readState, runAction, runWake, seatsToMove, wakeTime } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import type { Act, Circumstances, Command, Decision, Draft, Sender, Timed } from './commands.js';
import { gameSeqOf, type Snapshot } from './log.js';
import { seatOf, withMember } from './people.js';
import { askRematch, declineRematch } from './rematch.js';
import { leave, remove, sit } from './seating.js';
import { write } from './write.js';

// The rules of a room. Like a game's they are pure, so the server and the test kit both run them.

/** Where nobody owns a seat, action ids belong to the room as a whole. */
const ANYONE = -1;

/** Gives the next entry or `null` for none, or throws a refusal. */
export function decide(room: Snapshot, command: Command, world: Circumstances): Decision | null {
  const draft = ruleOn(room, command, world);
  if (!draft) return null;
  const decision = write(room, draft, world);
  const ends = room.document.status !== 'finished' && decision.room.document.status === 'finished';
  if (isFull(room, world.maxLogBytes) && !ends) {
    const message = `This room is full: its log holds at most ${world.maxLogBytes} bytes.`;
    throw new ParlourError('RATE_LIMITED', message);
  }
  return decision;
}

function ruleOn(room: Snapshot, command: Command, world: Circumstances): Draft | null {
  const { game, head, document } = room;
  switch (command.type) {
    case 'act':
      return act(room, command, world);
    case 'wake':
      return {
        kind: 'wake',
        step: runWake(game, readState(game, document), command.dueAt, head.at),
      };
    case 'sit':
      return sit(room, command, world);
    case 'leave':
      return leave(room, command, world);
    case 'remove':
      return remove(room, command);
    case 'rematch':
      return askRematch(room, command, world);
    case 'decline-rematch':
      return declineRematch(room, command);
    case 'close':
      return document.status === 'finished'
        ? null
        : { kind: 'close', changes: { status: 'finished', result: null } };
  }
}

function act(room: Snapshot, { by, id, action: sent, after }: Act, { now }: Circumstances): Draft {
  const { game, head, document } = room;
  const action = check(game.action, sent, 'action');
  const actor = actorOf(room, by);
  if (actor === null) throw new ParlourError('NOT_SEATED', whyNotSeated(by));
  if (document.status === 'waiting') {
    throw new ParlourError('NOT_STARTED', 'The game starts when every seat is taken.');
  }
  if (document.status === 'finished') throw new ParlourError('GAME_OVER', 'The game is over.');
  if (after !== undefined && (after > head.seq || after < gameSeqOf(room))) {
    throw new ParlourError('STALE', 'The game moved on before this action arrived.');
  }

  const state = readState(game, document);
  const named = 'seat' in by ? by.seat : undefined;
  const seat = actor === ANYONE ? (named ?? seatsToMove(game, state)[0] ?? 0) : actor;
  const step = runAction(game, state, action, { seat, now });
  const members = actor === ANYONE && 'owner' in by ? withMember(document, by) : undefined;
  return { kind: 'act', step, changes: members && { members }, act: { actor, id, action } };
}

/** Under whom an action's id is kept, or `null` if the sender cannot act here. */
export function actorOf({ game, header, document }: Snapshot, by: Sender): number | null {
  if ('owner' in by) return header.open ? ANYONE : seatOf(document, by);
  const { seat } = by;
  if (document.seats.length > 0) return seat !== undefined && seat in document.seats ? seat : null;
  if (seat === undefined) return ANYONE;
  const sides = Math.max(game.seats(JSON.parse(header.options)), 1);
  return Number.isInteger(seat) && seat >= 0 && seat < sides ? ANYONE : null;
}

function whyNotSeated(by: Sender): string {
  if ('owner' in by) return 'You have no seat in this room.';
  return by.seat === undefined ? 'Say which seat acts.' : `This room has no seat ${by.seat}.`;
}

/** A full log takes only the entry that ends it. */
const isFull = ({ head }: Snapshot, maxLogBytes: number): boolean => head.logBytes >= maxLogBytes;

/** What a room does next by itself. */
export interface Agenda {
  timed: Timed | null;
  botsToMove: number[];
}

export const IDLE: Agenda = { timed: null, botsToMove: [] };

export function agendaOf({ room, step }: Decision, maxLogBytes: number): Agenda {
  const { game, document } = room;
  if (document.status !== 'playing' || isFull(room, maxLogBytes)) return IDLE;
  const state = step ? step.state : readState(game, document);
  const hasBots = document.seats.some((seat) => seat?.bot);
  const toMove = hasBots ? seatsToMove(game, state) : [];
  const dueAt = wakeTime(game, state);
  if (dueAt === null && !hasBots) return IDLE;
  return {
    timed: dueAt === null ? null : { type: 'wake', dueAt },
    botsToMove: toMove.filter((seat) => document.seats[seat]?.bot),
  };
}

/** What is due goes ahead of any other command. */
export const dueBy = ({ timed }: Agenda, now: number): Timed | null =>
  timed && timed.dueAt <= now ? timed : null;
