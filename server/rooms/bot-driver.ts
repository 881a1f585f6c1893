import { randomUUID } from 'node:crypto';
import type { BotLevel } from '../../shared/game/game.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import { gameTime } from '../../shared/room/clock.js';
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
  submit(command: Act, handling: { signal: AbortSignal }): Promise<number>;
}

type BotServices = Pick<Services, 'bots' | 'time' | 'log'>;

/** Proposes the actions of a room's bots. Each seat thinks by itself, and holds nothing up. */
export class BotDriver {
  readonly #seats = new Map<number, BotSeat>();
  #stopped = false;

  constructor(
    private readonly room: BotRoom,
    private readonly services: BotServices,
  ) {}

  get busy(): boolean {
    return [...this.#seats.values()].some((bot) => bot.toMove);
  }

  /** Follows a new entry. */
  follow(botsToMove: number[], onDuty: boolean): void {
    const { head, document } = this.room.snapshot;
    for (const [seat, bot] of this.#seats) {
      if (head.actor === seat) bot.hasMoved();
      else if (!botsToMove.includes(seat)) bot.endTurn();
    }
    for (const seat of botsToMove) {
      const level = document.seats[seat]?.bot;
      if (!level || this.#stopped) continue;
      const bot = this.#seats.get(seat) ?? new BotSeat(seat, this.room, this.services);
      this.#seats.set(seat, bot);
      // The entry may have been written by a clock that is ahead of this one.
      const since = Math.min(head.at, this.services.time.now());
      bot.beginTurn(level, since + (onDuty ? 0 : THINKING_MS));
    }
  }

  stop(): void {
    this.#stopped = true;
    for (const bot of this.#seats.values()) bot.stop();
  }
}

/** It lasts until the seat has acted, on any server, or is no longer to move. */
interface Turn {
  level: BotLevel;
  dueAt: number;
  over: AbortController;
  /** The game has moved on under one thought. The next counts anyway, or a ticking game would have none. */
  overtaken?: true;
}

/**
 * One seat's bot. Its thought and its rest after a failure outlast a turn, or a broken bot whose
 * turn comes and goes would take a thread and a line of the log each time.
 */
class BotSeat {
  readonly #timer: Timer;
  #turn: Turn | null = null;
  #thinking = false;
  /** From the start of a thought until it gives an answer. */
  #suspect = false;
  #wasRefused = false;
  #stopped = false;

  constructor(
    private readonly seat: number,
    private readonly room: BotRoom,
    private readonly services: BotServices,
  ) {
    this.#timer = new Timer(services.time, () => void this.#ring());
  }

  get toMove(): boolean {
    return this.#turn !== null;
  }

  beginTurn(level: BotLevel, dueAt: number): void {
    this.#turn ??= { level, dueAt, over: new AbortController() };
    this.#setTimer();
  }

  endTurn(): void {
    this.#turn?.over.abort(null);
    this.#turn = null;
    this.#setTimer();
  }

  hasMoved(): void {
    this.#wasRefused = false;
    this.#timer.forgive();
    this.endTurn();
  }

  stop(): void {
    this.#stopped = true;
    this.endTurn();
  }

  #setTimer(): void {
    this.#timer.set(this.#turn && !this.#thinking ? this.#turn.dueAt : Infinity);
  }

  async #ring(): Promise<void> {
    if (!this.#turn) return;
    this.#thinking = true;
    await this.#move(this.#turn);
    this.#thinking = false;
    this.#setTimer();
  }

  async #move(turn: Turn): Promise<void> {
    const { seat, room } = this;
    const { signal } = turn.over;
    let seen = room.snapshot;
    try {
      const action = await this.services.bots.choose(seen.game.id, {
        turn: () => {
          seen = room.snapshot;
          this.#suspect = true;
          const now = gameTime(seen.document, Math.max(seen.head.at, this.services.time.now()));
          return { view: viewState(seen, seat), seat, level: turn.level, now };
        },
        urgency: () => room.urgency,
        suspect: this.#suspect,
        signal,
      });
      this.#suspect = false;
      signal.throwIfAborted();
      const after = turn.overtaken ? undefined : seen.head.seq;
      await room.submit(
        { type: 'act', by: { seat, bot: true }, id: randomUUID(), action, after },
        { signal },
      );
    } catch (error) {
      const withdrawn = signal.aborted && error === signal.reason;
      if (error instanceof ParlourError && error.code === 'STALE' && !turn.overtaken)
        turn.overtaken = true;
      else if (!withdrawn && !this.#stopped) this.#fail(error, seen);
    }
  }

  #fail(error: unknown, seen: Snapshot): void {
    const { log } = this.services;
    const roomId = seen.header.id;
    const failure = toRefusal(error, log, roomId);
    if (REFUSALS.has(failure.code)) {
      // Once, that may be because the game moved on while the bot thought.
      const excused =
        !this.#wasRefused && seen.document.state.text !== this.room.snapshot.document.state.text;
      this.#wasRefused = true;
      if (excused) return;
      log.error({ roomId, cause: failure.message }, 'A bot’s action was refused');
    }
    this.#timer.backOff(causeOf(failure));
  }
}
