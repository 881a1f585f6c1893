import { readState, seatsToMove, wakeTime } from '../game/referee.js';
import { isPaused, serverTime } from './clock.js';
import type { Decision, Timed } from './commands.js';
import type { Seats } from './document.js';
import { nextLapse } from './leaving.js';
import type { Snapshot } from './log.js';

/** What a room does next by itself. It follows from the log alone, so it survives a restart. */
export interface Agenda {
  timed: Timed | null;
  botsToMove: number[];
}

export const IDLE: Agenda = { timed: null, botsToMove: [] };

/** A full log takes only the entry that ends it. */
export const isFull = ({ head }: Snapshot, maxLogBytes: number): boolean =>
  head.logBytes >= maxLogBytes;

export function agendaOf(decision: Decision, maxLogBytes: number): Agenda {
  const { room } = decision;
  if (room.document.status === 'finished' || isFull(room, maxLogBytes)) return IDLE;
  const ofGame = gamesAgenda(decision);
  if (room.document.minSeats === undefined) return ofGame;
  const { startsAt } = room.document;
  const lapse = nextLapse(room);
  const timers: (Timed | null)[] = [
    ofGame.timed,
    startsAt === undefined ? null : { type: 'begin', dueAt: startsAt },
    lapse ? { type: 'lapse', dueAt: lapse.dueAt } : null,
  ];
  const [timed] = timers.filter((timer) => timer !== null).sort((a, b) => a.dueAt - b.dueAt);
  return timed ? { ...ofGame, timed } : ofGame;
}

const isBot = (seat: Seats[number] | undefined): boolean => Boolean(seat?.bot && !seat.left);

function gamesAgenda({ room: { game, document }, step }: Decision): Agenda {
  if (document.status !== 'playing' || isPaused(document)) return IDLE;
  const state = step ? step.state : readState(game, document);
  const hasBots = document.seats.some(isBot);
  const toMove = hasBots ? seatsToMove(game, state) : [];
  const wakeAt = wakeTime(game, state);
  if (wakeAt === null && !hasBots) return IDLE;
  return {
    timed: wakeAt === null ? null : { type: 'wake', dueAt: serverTime(document, wakeAt) },
    botsToMove: toMove.filter((seat) => isBot(document.seats[seat])),
  };
}

/** What is due goes ahead of any other command. */
export const dueBy = ({ timed }: Agenda, now: number): Timed | null =>
  timed && timed.dueAt <= now ? timed : null;
