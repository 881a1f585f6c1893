import type { Game, GameResult } from '../game/game.js';
import type { Dice } from '../game/random.js';
import { check, resultOf, runWake, stepOf, wakeTime, type Step } from '../game/referee.js';
import { copyJson } from '../patch/copy.js';
import { ParlourError } from '../protocol/errors.js';
import { cutText } from '../protocol/text.js';
import { roll, takeAny } from './impure.js';

/** How long an imagined move takes: ticks get their turn, and few deadlines are missed. */
const MOVE_MS = 100;

export interface Position {
  state: unknown;
  now: number;
  /** How many seeds were made on the way here. */
  seeds: number;
  /** Who moves next. If it is nobody, the one action is to wait for the timer. */
  seat: number | null;
  /** There are none if the game is finished, or can go no further. */
  actions: readonly unknown[];
  finished: boolean;
  /** Whether the same step might have led elsewhere, by dice or by who was quicker. */
  byChance: boolean;
}

export type Moves<State = unknown, Action = unknown> = (
  state: State,
  seat: number,
  now: number,
) => readonly Action[];

const WAIT = [null];

/** Plays a game's rules as a room would, but on imagined positions and with dice of its own. */
export class Simulator implements Dice {
  #seeds = 0;
  #byChance = false;

  constructor(
    private readonly game: Game,
    private readonly moves: Moves,
  ) {}

  float(): number {
    this.#byChance = true;
    return roll();
  }

  /** Counted, so that two rolls of the same number give the same state. */
  nextSeed(): string {
    return String(this.#seeds++).padStart(32, '0');
  }

  start(state: unknown, seat: number, askedAt: number): Position {
    // The rules never see a move after their timer was due, though a bot may be asked then.
    const now = Math.min(askedAt, (this.#wakeTime(state) ?? Infinity) - 1);
    const actions = this.#actionsOf(state, seat, now);
    if (actions.length === 0) throw this.#noMoves(state, seat);
    return this.#position(state, now, seat, actions);
  }

  play(from: Position, action: unknown): Position {
    const { state, status } = this.#step(from, action);
    if (status === 'finished') return this.#end(state, from.now);
    return this.#next(state, from.seat === null ? from.now : from.now + MOVE_MS);
  }

  /** Where the action leads, but only if it is sure to end the game. That is quicker to tell. */
  finish(from: Position, action: unknown): Position | undefined {
    const { state, status } = this.#step(from, action);
    return status === 'finished' && !this.#byChance ? this.#end(state, from.now) : undefined;
  }

  resultAt({ state, finished }: Position): GameResult | null {
    return finished ? resultOf(this.game, this.#lend(state)) : null;
  }

  #step({ state, now, seeds, seat }: Position, action: unknown): Step {
    const { game } = this;
    this.#seeds = seeds;
    this.#byChance = false;
    if (seat === null) return runWake(game, this.#lend(state), now, now);
    try {
      const checked = check(game.action, action, 'action');
      return stepOf(game, 'act', game.act(this.#lend(state), checked, { seat, now }));
    } catch (cause) {
      if (!(cause instanceof ParlourError)) throw cause;
      const given = `"moves" gave seat ${seat} the action ${JSON.stringify(action)}`;
      throw new Error(`${given}, which ${game.id} refuses (${cause.message}) ${inState(state)}`, {
        cause,
      });
    }
  }

  /** Finds who or what goes next. Of several seats that may move, any can be the quickest. */
  #next(state: unknown, now: number): Position {
    const wakeAt = this.#wakeTime(state);
    const turn = this.game.turn?.(this.#lend(state)) ?? [];
    const seats = typeof turn === 'number' ? [turn] : [...turn];
    const [first] = seats;
    const isDue = wakeAt !== null && wakeAt <= now;
    if (seats.length > (isDue ? 0 : 1)) this.#byChance = true;
    if (isDue) return this.#position(state, wakeAt, null, WAIT);

    for (let seat = takeAny(seats); seat !== undefined; seat = takeAny(seats)) {
      const actions = this.#actionsOf(state, seat, now);
      if (actions.length > 0) return this.#position(state, now, seat, actions);
    }
    if (wakeAt !== null) return this.#position(state, wakeAt, null, WAIT);
    if (first !== undefined) throw this.#noMoves(state, first);
    return this.#position(state, now, null, []);
  }

  #end(state: unknown, now: number): Position {
    return this.#position(state, now, null, [], true);
  }

  #position(
    state: unknown,
    now: number,
    seat: number | null,
    actions: readonly unknown[],
    finished = false,
  ): Position {
    return { state, now, seeds: this.#seeds, seat, actions, finished, byChance: this.#byChance };
  }

  #wakeTime(state: unknown): number | null {
    return this.game.wakeAt ? wakeTime(this.game, this.#lend(state)) : null;
  }

  #actionsOf(state: unknown, seat: number, now: number): readonly unknown[] {
    const actions: unknown = this.moves(this.#lend(state), seat, now);
    if (Array.isArray(actions)) return actions;
    throw new TypeError(`"moves" must return an array of actions, and did not ${inState(state)}`);
  }

  #noMoves(state: unknown, seat: number): Error {
    const whose = `seat ${seat}, whose turn it is in ${this.game.id}`;
    return new Error(`"moves" gave no action for ${whose}, ${inState(state)}`);
  }

  /** The search comes back to its states, so a rule that may change one gets a copy. */
  #lend(state: unknown): unknown {
    return this.game.immutable ? state : copyJson(state);
  }
}

const inState = (state: unknown): string => `in the state ${cutText(JSON.stringify(state), 1000)}`;
