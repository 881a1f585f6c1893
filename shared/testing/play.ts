import { ParlourError } from '../protocol/errors.js';
import type { ActionOf, EventOf, Game, OptionsInputOf, StateOf, ViewOf } from '../game/game.js';
import { assertGame } from '../game/inspect.js';
import { Random } from '../game/random.js';
import * as referee from '../game/referee.js';
import { findNonJson } from './json.js';
import { strictly } from './strict.js';

/** Far from 0, so that a duration that is mistaken for a time shows. */
const START = 2_000_000_000_000;
const MAX_WAKES_AT_ONCE = 1000;

export interface StartOptions<G extends Game> {
  options?: OptionsInputOf<G>;
  /** Any text. The same seed plays the same game. */
  seed?: string;
  /** The fake clock's first reading. */
  now?: number;
  /** Takes up a stored state instead of calling `setup`. An older `version` goes to `migrate`. */
  stored?: { state: unknown; version?: number };
}

/** The game's own types vouch for the JSON that its rules wrote. */
interface Reader<G extends Game> {
  state(json: string): StateOf<G>;
  view(json: string): ViewOf<G>;
  events(json: string): EventOf<G>[];
}

/** One room with every seat taken, on a fake clock. A rule that is not pure throws. */
export class Play<G extends Game = Game> {
  readonly seats: number;
  readonly #game: Game;
  readonly #read: Reader<G> = { state: JSON.parse, view: JSON.parse, events: JSON.parse };
  readonly #events: string[] = [];
  #state = 'null';
  #now: number;
  #lastAt: number;
  #finished = false;
  #wakeAt: number | null = null;

  constructor(game: G, { options, seed = '', now = START, stored }: StartOptions<G>) {
    this.#game = strictly(game);
    this.#now = this.#lastAt = now;
    const chosen = referee.check(game.options, options ?? {}, 'options');
    const found = findNonJson(chosen, 'options');
    if (found) throw new Error(`The options do not survive JSON: ${found}.`);
    this.seats = referee.countSeats(this.#game, chosen);
    const state = stored
      ? referee.readState(this.#game, {
          state: JSON.stringify(stored.state),
          version: stored.version ?? referee.versionOf(game),
        })
      : this.#game.setup(chosen, { seed: new Random(seed).nextSeed(), now });
    this.#take({ at: now, status: referee.statusOf(this.#game, state), state });
  }

  /** The whole state, secrets and all, as it would come back from the database. */
  get state(): StateOf<G> {
    return this.#read.state(this.#state);
  }

  get now(): number {
    return this.#now;
  }

  get finished(): boolean {
    return this.#finished;
  }

  /** When the game next acts by itself. */
  get wakeAt(): number | null {
    return this.#wakeAt;
  }

  /** What a seat sees of the state. A spectator's seat is `null`. */
  view(seat: number | null): ViewOf<G> {
    return this.#read.view(JSON.stringify(referee.showState(this.#game, this.state, seat)));
  }

  /** Every event so far that a seat has been shown. */
  events(seat: number | null): EventOf<G>[] {
    return this.#events.flatMap((json) =>
      this.#read.events(referee.showEvents(this.#game, json, seat)),
    );
  }

  /** A refusal throws the `ParlourError` that the SDK would reject with, and changes nothing. */
  act(seat: number, action: ActionOf<G>): void {
    this.advance(0);
    const checked = referee.check(
      this.#game.action,
      JSON.parse(JSON.stringify(action ?? null)),
      'action',
    );
    // In a room without seats, everyone acts as seat 0.
    if (!Number.isInteger(seat) || seat < 0 || seat >= Math.max(this.seats, 1)) {
      throw new ParlourError('NOT_SEATED', `This room has no seat ${seat}.`);
    }
    referee.checkPlaying(this.#finished ? 'finished' : 'playing');
    this.#take(referee.runAction(this.#game, this.state, checked, { seat, now: this.#now }));
    this.advance(0);
  }

  /** Moves the clock on, and runs each wake that falls due at its own time. */
  advance(ms: number): void {
    if (!Number.isSafeInteger(ms) || ms < 0) throw new RangeError(`Cannot advance by ${ms} ms.`);
    this.#now += ms;
    for (let overdue = 0; this.#wakeAt !== null && this.#wakeAt <= this.#now;) {
      if (this.#wakeAt <= this.#lastAt && ++overdue > MAX_WAKES_AT_ONCE) {
        throw new Error(
          `The timer of ${this.#game.id} stays in the past: wakeAt gives a time, not a duration.`,
        );
      }
      this.#take(referee.runWake(this.#game, this.state, this.#wakeAt, this.#lastAt));
    }
  }

  /** Like the server, works out all that follows from a step before it keeps any of it. */
  #take({ at, status, state, events = [] }: referee.Step): void {
    const game = this.#game;
    const json = referee.writeState(game, state);
    const told = JSON.stringify(events);
    for (const seat of [null, ...Array<unknown>(this.seats).keys()]) {
      referee.showState(game, state, seat);
      referee.showEvents(game, told, seat);
    }
    if (status === 'playing') {
      referee.seatsToMove(game, state);
      game.canRematch?.(state);
    }
    this.#wakeAt = status === 'playing' ? referee.wakeTime(game, state) : null;
    this.#finished = status === 'finished';
    this.#state = json;
    this.#lastAt = at;
    if (events.length > 0) this.#events.push(told);
  }
}

/** Sets a game up as the server would once its last seat fills. */
export function startGame<G extends Game>(game: G, options: StartOptions<G> = {}): Play<G> {
  assertGame(game);
  return new Play(game, options);
}
