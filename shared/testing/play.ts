import type { ActionOf, EventOf, Game, GameResult } from '../game/game.js';
import type { OptionsInputOf, StateOf, ViewOf } from '../game/game.js';
import { assertGame } from '../game/inspect.js';
import { Random } from '../game/random.js';
import { check, readState, seatsToMove, showEvents, versionOf } from '../game/referee.js';
import { Json } from '../patch/json.js';
import { agendaOf, dueBy, type Agenda } from '../room/agenda.js';
import type { Circumstances, Command, Decision } from '../room/commands.js';
import { createRoom, planRoom } from '../room/create.js';
import type { Snapshot } from '../room/log.js';
import { decide } from '../room/rules.js';
import { Updates } from '../room/updates.js';
import { Views, viewState } from '../room/views.js';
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

/** One room with every seat taken, under the server's room rules and on a fake clock. */
export class Play<G extends Game = Game> {
  readonly seats: number;
  readonly #read: Reader<G> = { state: JSON.parse, view: JSON.parse, events: JSON.parse };
  readonly #events: string[] = [];
  readonly #world: Circumstances;
  #room: Snapshot;
  #agenda: Agenda = { timed: null, botsToMove: [] };

  constructor(game: G, { options, seed = '', now = START, stored }: StartOptions<G>) {
    const random = new Random(seed);
    const chance = { seed: () => random.nextSeed(), roomId: () => 'play', tag: () => 0 };
    const attendance = { isHere: () => true, goneSince: () => null };
    this.#world = { now, chance, maxLogBytes: Infinity, attendance };
    const found = findNonJson(check(game.options, options ?? {}, 'options'), 'options');
    if (found) throw new Error(`The options do not survive JSON: ${found}.`);

    const strict = strictly(game);
    const plan = planRoom(stored ? resuming(strict, stored) : strict, { options: options ?? {} });
    const seats = plan.metadata.seats.map((_, n) => ({
      name: `Player ${n + 1}`,
      owner: String(n),
    }));
    this.seats = seats.length;
    this.#room = this.#accept(null, createRoom({ ...plan, metadata: { seats } }, this.#world));
  }

  /** The whole state, secrets and all, as it would come back from the database. */
  get state(): StateOf<G> {
    return this.#read.state(this.#room.document.state.text);
  }

  get now(): number {
    return this.#world.now;
  }

  get finished(): boolean {
    return this.#room.document.status === 'finished';
  }

  /** What the game's `result` said, once it is finished. */
  get result(): GameResult | null | undefined {
    return this.#room.document.result;
  }

  /** When the game next acts by itself. */
  get wakeAt(): number | null {
    return this.#agenda.timed?.dueAt ?? null;
  }

  /** What a seat sees of the state. A spectator's seat is `null`. */
  view(seat: number | null): ViewOf<G> {
    return this.#read.view(JSON.stringify(viewState(this.#room, seat)));
  }

  /** Every event so far that a seat has been shown. */
  events(seat: number | null): EventOf<G>[] {
    return this.#events.flatMap((json) =>
      this.#read.events(showEvents(this.#room.game, json, seat)),
    );
  }

  /** A refusal throws the `ParlourError` that the SDK would reject with, and changes nothing. */
  act(seat: number, action: ActionOf<G>): void {
    this.advance(0);
    const sent: unknown = JSON.parse(JSON.stringify(action ?? null));
    this.#submit({ type: 'act', by: { seat }, id: '', action: sent });
    this.advance(0);
  }

  /** Moves the clock on, and runs each wake that falls due at its own time. */
  advance(ms: number): void {
    if (!Number.isSafeInteger(ms) || ms < 0) throw new RangeError(`Cannot advance by ${ms} ms.`);
    this.#world.now += ms;
    for (let overdue = 0, due; (due = dueBy(this.#agenda, this.now));) {
      if (due.dueAt <= this.#room.head.at && ++overdue > MAX_WAKES_AT_ONCE) {
        throw new Error(
          `The timer of ${this.#room.game.id} stays in the past: wakeAt gives a time, not a duration.`,
        );
      }
      this.#submit(due);
    }
  }

  #submit(command: Command): void {
    const decision = decide(this.#room, command, this.#world);
    if (decision) this.#room = this.#accept(this.#room, decision);
  }

  /** Like the server, works out all that follows from an entry before it keeps any of it. */
  #accept(before: Snapshot | null, decision: Decision): Snapshot {
    const { game, head } = decision.room;
    const updates = new Updates(before && new Views(before), new Views(decision.room));
    for (const seat of [null, ...Array<unknown>(this.seats).keys()]) updates.whole(seat);
    if (head.status === 'playing') {
      seatsToMove(game, decision.step?.state);
      game.canRematch?.(decision.step?.state);
    }
    this.#agenda = agendaOf(decision, Infinity);
    if (head.events !== '[]') this.#events.push(head.events);
    return decision.room;
  }
}

/** The same game, set up as a stored state. */
function resuming(game: Game, { state, version }: { state: unknown; version?: number }): Game {
  const stored = { state: Json.ofText(JSON.stringify(state)), version: version ?? versionOf(game) };
  return { ...game, setup: () => readState(game, stored) };
}

/** Sets a game up as the server would once its last seat fills. A rule that is not pure throws. */
export function startGame<G extends Game>(game: G, options: StartOptions<G> = {}): Play<G> {
  assertGame(game);
  return new Play(game, options);
}
