import type { ActionOf, EventOf, Game, GameResult } from '../game/game.js';
import type { OptionsInputOf, StateOf, ViewOf } from '../game/game.js';
import { assertGame } from '../game/inspect.js';
import { Random } from '../game/random.js';
import { check, readState, seatsToMove, showEvents, versionOf } from '../game/referee.js';
import { Json } from '../patch/json.js';
import { ParlourError } from '../protocol/errors.js';
import { agendaOf, dueBy, type Agenda } from '../room/agenda.js';
import type { Circumstances, Command, Decision } from '../room/commands.js';
import { createRoom, planRoom } from '../room/create.js';
import type { Seats } from '../room/document.js';
import type { Snapshot } from '../room/log.js';
import { isPlaying, type Person } from '../room/people.js';
import { decide } from '../room/rules.js';
import { Updates } from '../room/updates.js';
import { Views, viewState } from '../room/views.js';
import { findNonJson } from './json.js';
import { playerCounts } from './players.js';
import { strictly } from './strict.js';

/** Far from 0, so that a duration that is mistaken for a time shows. */
const START = 2_000_000_000_000;
const MAX_WAKES_AT_ONCE = 1000;

/** Hosts a game with `minSeats`, and does not play. */
const HOST: Person = { owner: 'host' };

const playerIn = (seat: number): { owner: string } => ({ owner: String(seat) });

export interface StartOptions<G extends Game> {
  options?: OptionsInputOf<G>;
  /** How many start a game with `minSeats`. The default is the fewest. */
  players?: number;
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

/** One room whose game has started, under the server's room rules and on a fake clock. */
export class Play<G extends Game = Game> {
  readonly #read: Reader<G> = { state: JSON.parse, view: JSON.parse, events: JSON.parse };
  /** Each step's events as JSON, with who was there to see them. */
  readonly #events: { json: string; seats: Seats }[] = [];
  readonly #world: Circumstances;
  #room: Snapshot;
  #agenda: Agenda = { timed: null, botsToMove: [] };

  constructor(game: G, { options, players, seed = '', now = START, stored }: StartOptions<G>) {
    const random = new Random(seed);
    const chance = { seed: () => random.nextSeed(), roomId: () => 'play', tag: () => 0 };
    const attendance = { isHere: () => true, goneSince: () => null };
    this.#world = { now, chance, maxLogBytes: Infinity, attendance };
    const checked = check(game.options, options ?? {}, 'options');
    const found = findNonJson(checked, 'options');
    if (found) throw new Error(`The options do not survive JSON: ${found}.`);

    const strict = strictly(game);
    const rules = stored ? resuming(strict, stored) : strict;
    const plan = planRoom(rules, { options: options ?? {} }, HOST);
    const [length] = playerCounts(game, checked, players);
    const people = Array.from({ length }, (_, n) => ({ name: `Player ${n + 1}`, ...playerIn(n) }));
    if (game.minSeats) {
      this.#room = this.#accept(null, createRoom(plan, this.#world));
      for (const person of people) this.#submit({ type: 'sit', ...person });
      this.#submit({ type: 'start', ...HOST });
    } else {
      const full = { ...plan, metadata: { seats: people } };
      this.#room = this.#accept(null, createRoom(full, this.#world));
    }
  }

  /** How many seats there are, with those that have been left. */
  get seats(): number {
    return this.#room.document.seats.length;
  }

  /** The seats whose players have not left. */
  get seated(): number[] {
    return seatedIn(this.#room.document.seats);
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
    const viewer = this.#viewer(seat, this.#room.document.seats);
    return this.#read.view(JSON.stringify(viewState(this.#room, viewer)));
  }

  /** Every event so far that a seat has been shown: a spectator's, for as long as it was not taken. */
  events(seat: number | null): EventOf<G>[] {
    return this.#events.flatMap(({ json, seats }) =>
      this.#read.events(showEvents(this.#room.game, json, this.#viewer(seat, seats))),
    );
  }

  /** A refusal throws the `ParlourError` that the SDK would reject with, and changes nothing. */
  act(seat: number, action: ActionOf<G>): void {
    const sent: unknown = JSON.parse(JSON.stringify(action ?? null));
    this.#request({ type: 'act', by: { seat }, id: '', action: sent });
  }

  /** Seats a newcomer, or the player who left `seat`, and gives the seat. It refuses as `act` does. */
  join(seat = this.seats): number {
    if (seat !== this.seats && !(seat in this.#room.document.seats)) {
      throw new ParlourError('BAD_REQUEST', `This room has no seat ${seat}.`);
    }
    this.#request({ type: 'sit', ...playerIn(seat) });
    return seat;
  }

  /** A player gives up their seat. They may join again. */
  leave(seat: number): void {
    this.#request({ type: 'remove', seat, ...playerIn(seat) });
  }

  /** The host removes a player, who cannot join again. */
  remove(seat: number): void {
    this.#request({ type: 'remove', seat, ...HOST });
  }

  /** Moves the clock on, and runs each wake that falls due at its own time. */
  advance(ms: number): void {
    if (!Number.isSafeInteger(ms) || ms < 0) throw new RangeError(`Cannot advance by ${ms} ms.`);
    const until = this.now + ms;
    for (let overdue = 0, due; (due = dueBy(this.#agenda, until));) {
      if (due.dueAt <= this.#room.head.at && ++overdue > MAX_WAKES_AT_ONCE) {
        throw new Error(
          `The timer of ${this.#room.game.id} stays in the past: wakeAt gives a time, not a duration.`,
        );
      }
      // A wake that is found late would be taken for an outage, and pause the room.
      this.#world.now = Math.max(this.now, due.dueAt);
      this.#submit(due);
    }
    this.#world.now = until;
  }

  /** Whoever has yet to join, or has left, is a spectator. */
  #viewer(seat: number | null, seats: Seats): number | null {
    return seat !== null && this.#room.game.minSeats && !isPlaying(seats[seat]) ? null : seat;
  }

  /** What is due goes first, and what the command makes due follows at once. */
  #request(command: Command): void {
    this.advance(0);
    this.#submit(command);
    this.advance(0);
  }

  #submit(command: Command): void {
    const decision = decide(this.#room, command, this.#world);
    if (decision) this.#room = this.#accept(this.#room, decision);
  }

  /** Like the server, works out all that follows from an entry before it keeps any of it. */
  #accept(before: Snapshot | null, decision: Decision): Snapshot {
    const { game, head, document } = decision.room;
    const updates = new Updates(before && new Views(before), new Views(decision.room));
    for (const seat of [null, ...seatedIn(document.seats)]) updates.whole(seat);
    const agenda = agendaOf(decision, Infinity);
    if (decision.step?.status === 'playing') {
      const toMove = seatsToMove(game, decision.step.state);
      game.canRematch?.(decision.step.state);
      if (!agenda.timed) assertSomeoneCanMove(toMove, document.seats);
    }
    this.#agenda = agenda;
    if (head.events !== '[]') this.#events.push({ json: head.events, seats: document.seats });
    return decision.room;
  }
}

const seatedIn = (seats: Seats): number[] => [...seats.keys()].filter((n) => isPlaying(seats[n]));

/** With no timer to move the game on, those who have stayed would wait for ever. */
function assertSomeoneCanMove(toMove: number[], seats: Seats): void {
  if (toMove.length > 0 && toMove.every((seat) => seats[seat]?.left) && seats.some(isPlaying)) {
    throw new Error(`"turn" waits only for seats that have left: ${toMove.join(', ')}.`);
  }
}

/** The same game, set up as a stored state. */
function resuming(game: Game, { state, version }: { state: unknown; version?: number }): Game {
  const stored = { state: Json.ofText(JSON.stringify(state)), version: version ?? versionOf(game) };
  return { ...game, setup: () => readState(game, stored) };
}

/** Sets a game up as the server would at its start. A rule that is not pure throws. */
export function startGame<G extends Game>(game: G, options: StartOptions<G> = {}): Play<G> {
  assertGame(game);
  return new Play(game, options);
}
