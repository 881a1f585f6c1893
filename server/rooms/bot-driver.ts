import { randomUUID } from 'node:crypto';
import type { BotLevel } from '../../shared/game/game.js';
import type { Act } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { viewState } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import type { Services, Urgency } from './services.js';
import { causeOf, Timer } from './timer.js';

/** How long a bot's move is left to the server that wrote the last entry. */
const THINKING_MS = 700;
const REFUSALS = new Set(['BAD_REQUEST', 'ILLEGAL_ACTION', 'NOT_YOUR_TURN']);

/** All that a bot needs of its room. */
export interface BotRoom {
  readonly snapshot: Snapshot;
  readonly urgency: Urgency;
  submit(command: Act, signal: AbortSignal): Promise<number>;
}

/** One seat's turn: it lasts until the seat has acted, on any server, or is no longer to move. */
interface Turn {
  timer: Timer;
  over: AbortController;
  refusals: number;
}

/** Proposes the actions of a room's bots. Each seat thinks by itself, and holds nothing up. */
export class BotDriver {
  readonly #turns = new Map<number, Turn>();
  #stopped = false;

  constructor(
    private readonly room: BotRoom,
    private readonly services: Pick<Services, 'bots' | 'time' | 'log'>,
  ) {}

  get busy(): boolean {
    return this.#turns.size > 0;
  }

  /** Follows a new entry. A turn outlasts others' entries, or a ticking game would never wait. */
  follow(botsToMove: number[], onDuty: boolean): void {
    const { head, document } = this.room.snapshot;
    for (const seat of this.#turns.keys()) {
      if (head.actor === seat || !botsToMove.includes(seat)) this.#end(seat);
    }
    for (const seat of botsToMove) {
      const level = document.seats[seat]?.bot;
      if (!level || this.#stopped || this.#turns.has(seat)) continue;
      const timer = new Timer(this.services.time, () => void this.#think(seat, level, turn));
      const turn = { timer, over: new AbortController(), refusals: 0 };
      this.#turns.set(seat, turn);
      timer.set(head.at + (onDuty ? 0 : THINKING_MS));
    }
  }

  stop(): void {
    this.#stopped = true;
    for (const seat of this.#turns.keys()) this.#end(seat);
  }

  #end(seat: number): void {
    const turn = this.#turns.get(seat);
    this.#turns.delete(seat);
    turn?.timer.stop();
    turn?.over.abort(null);
  }

  async #think(seat: number, level: BotLevel, turn: Turn): Promise<void> {
    const { room } = this;
    const { bots, log } = this.services;
    const { signal } = turn.over;
    let seen = room.snapshot;
    try {
      const action = await bots.choose(seen.game.id, {
        turn: () => ({ view: viewState((seen = room.snapshot), seat), seat, level }),
        urgency: () => room.urgency,
        suspect: false,
        signal,
      });
      await room.submit({ type: 'act', by: { seat }, id: randomUUID(), action }, signal);
    } catch (error) {
      if (signal.aborted) return;
      const failure = toRefusal(error, log, seen.header.id);
      const refused = REFUSALS.has(failure.code);
      // Once, that may be because the game moved on while the bot thought.
      const excused = refused && seen.head.state !== room.snapshot.head.state && !turn.refusals++;
      if (refused && !excused) {
        log.error({ roomId: seen.header.id, cause: failure.message }, 'A bot’s action was refused');
      }
      if (!excused) turn.timer.backOff(causeOf(failure));
      turn.timer.set(0);
    }
  }
}
