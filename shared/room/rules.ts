import { check, readState, runWake, seatsToMove, stepOf } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { isFull } from './agenda.js';
import { gameTime, isPaused, resumed, stopped } from './clock.js';
import type { Act, Circumstances, Command, Decision, Draft, Sender } from './commands.js';
import { begin, seatBot, start } from './hosting.js';
import { lapse, leave, remove } from './leaving.js';
import { gameSeqOf, type Snapshot } from './log.js';
import { seatOwnedBy, withMember } from './people.js';
import { askRematch, declineRematch } from './rematch.js';
import { GRACE_MS, resume, rollCall } from './roll-call.js';
import { sit } from './seating.js';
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
  switch (command.type) {
    case 'act':
      return act(room, command, world);
    case 'wake':
      return wake(room, command.dueAt, world);
    case 'sit':
      return sit(room, command, world);
    case 'leave':
      return leave(room, command, world);
    case 'remove':
      return remove(room, command, world);
    case 'lapse':
      return lapse(room);
    case 'start':
      return start(room, command, world);
    case 'begin':
      return begin(room, command.dueAt, world);
    case 'bot':
      return seatBot(room, command, world);
    case 'resume':
      return resume(room, world.now);
    case 'roll-call':
      return rollCall(room, world);
    case 'rematch':
      return askRematch(room, command, world);
    case 'decline-rematch':
      return declineRematch(room, command);
    case 'close':
      return room.document.status === 'finished'
        ? null
        : { kind: 'close', changes: { status: 'finished', result: null } };
  }
}

/** It runs at its scheduled time, so that ticks never drift, but never before the last entry. */
function wake({ game, head, document }: Snapshot, dueAt: number, { now }: Circumstances): Draft {
  const at = Math.max(dueAt, head.at);
  // No server was there to run it, so nobody can have been playing.
  if (game.pauseWhenEmpty && now - at > GRACE_MS) {
    return { kind: 'pause', changes: stopped(document, at) };
  }
  const state = readState(game, document);
  const step = runWake(game, state, gameTime(document, dueAt), gameTime(document, at));
  return { kind: 'wake', at, step };
}

function act(room: Snapshot, { by, id, action: sent, after }: Act, { now }: Circumstances): Draft {
  const { game, head, document } = room;
  const action = check(game.action, sent, 'action');
  const actor = actorOf(room, by);
  if (actor === null) throw new ParlourError('NOT_SEATED', whyNotSeated(by));
  const held = actor === ANYONE ? null : document.seats[actor];
  if (held?.left) throw new ParlourError('NOT_SEATED', 'This seat has left the game.');
  if (document.status === 'waiting') {
    const message = document.gathering
      ? 'The game has not started.'
      : 'The game starts when every seat is taken.';
    throw new ParlourError('NOT_STARTED', message);
  }
  if (document.status === 'finished') throw new ParlourError('GAME_OVER', 'The game is over.');
  const relieved = 'bot' in by && (!held?.bot || isPaused(document));
  if (relieved || (after !== undefined && (after > head.seq || after < gameSeqOf(room)))) {
    throw new ParlourError('STALE', 'The game moved on before this action arrived.');
  }

  const state = readState(game, document);
  const named = 'seat' in by ? by.seat : undefined;
  const seat = actor === ANYONE ? (named ?? seatsToMove(game, state)[0] ?? 0) : actor;
  const step = stepOf(game, 'act', game.act(state, action, { seat, now: gameTime(document, now) }));
  const members = actor === ANYONE && 'owner' in by ? withMember(document, by) : undefined;
  const resumption = resumed(document, now);
  const changes = members ? { members, ...resumption } : resumption;
  return { kind: 'act', step, changes, act: { actor, id, action } };
}

/** Under whom an action's id is kept, or `null` if the sender never could act here. */
export function actorOf({ game, header, document }: Snapshot, by: Sender): number | null {
  if ('owner' in by) return header.open ? ANYONE : seatOwnedBy(document, by);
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
