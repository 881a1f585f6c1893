import type { input, output, ZodType } from 'zod';

export interface Outcome<State, Event> {
  state: State;
  /** What happened, for pages to animate and announce. */
  events?: Event[];
}

export interface Refusal {
  refused: 'NOT_YOUR_TURN' | 'ILLEGAL_ACTION';
  message: string;
}

/**
 * A game is pure functions over plain JSON: time and chance are arguments.
 * With no type arguments, `Game` stands for any game.
 */
export interface Game<
  Options = unknown,
  State = unknown,
  Action = unknown,
  Event = unknown,
  View = State,
  OptionsInput = unknown,
> {
  /** Names the game in requests and in the database, so it never changes. */
  id: string;
  /** Raise it when the shape of the state changes, and write `migrate`. The default is 1. */
  version?: number;
  options: ZodType<Options, OptionsInput>;
  action: ZodType<Action>;
  seats(options: Options): number;
  /** `now` is when the last seat filled. `seed` is secret for as long as `view` hides it. */
  setup(options: Options, context: { seed: string; now: number }): State;
  act(
    state: NoInfer<State>,
    action: Action,
    context: { seat: number; now: number },
  ): Outcome<NoInfer<State>, Event> | Refusal;
  finished(state: NoInfer<State>): boolean;
  /** When the game next acts by itself. Each `wake` must move this later, or to `null`. */
  wakeAt?(state: NoInfer<State>): number | null;
  wake?(state: NoInfer<State>, now: number): Outcome<NoInfer<State>, Event>;
  /** The seat to move. Open rooms, bots and "your turn" lists need it. */
  turn?(state: NoInfer<State>): number;
  /** What a seat may see of the state. A spectator's seat is `null`. */
  view?(state: NoInfer<State>, seat: number | null): View;
  /** What a seat may see of an event, or `null` to hide it. */
  viewEvent?(event: NoInfer<Event>, seat: number | null): NoInfer<Event> | null;
  /** Allows a rematch before the game is finished. */
  canRematch?(state: NoInfer<State>): boolean;
  /** Brings a state that was stored under an older `version` up to date. */
  migrate?(state: unknown, fromVersion: number): NoInfer<State>;
}

export function defineGame<
  Options,
  State,
  Action,
  Event = never,
  View = State,
  OptionsInput = Options,
>(
  game: Game<Options, State, Action, Event, View, OptionsInput>,
): Game<Options, State, Action, Event, View, OptionsInput> {
  return game;
}

export function refuse(code: Refusal['refused'], message: string): Refusal {
  return { refused: code, message };
}

export type BotLevel = 'easy' | 'medium' | 'hard';

/** Chooses the computer's action from what its seat may see. It runs in a worker thread. */
export type Bot<G extends Game = Game> = (turn: {
  view: ViewOf<G>;
  seat: number;
  level: BotLevel;
}) => ActionOf<G>;

export type OptionsOf<G extends Game> = output<G['options']>;
export type OptionsInputOf<G extends Game> = input<G['options']>;
export type ActionOf<G extends Game> = output<G['action']>;
export type StateOf<G extends Game> = ReturnType<G['setup']>;
export type ViewOf<G extends Game> = ReturnType<NonNullable<G['view']>>;
export type EventOf<G extends Game> = Parameters<NonNullable<G['viewEvent']>>[0];
