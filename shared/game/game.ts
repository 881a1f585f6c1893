import { z, type input, type output, type ZodType } from 'zod';

export interface Outcome<State, Event> {
  state: State;
  /** What happened, for pages to animate and announce. */
  events?: Event[];
}

const REFUSAL_CODES = ['NOT_YOUR_TURN', 'ILLEGAL_ACTION'] as const;

export interface Refusal {
  refused: (typeof REFUSAL_CODES)[number];
  message: string;
}

export const BOT_LEVELS = ['easy', 'medium', 'hard'] as const;
export type BotLevel = (typeof BOT_LEVELS)[number];

export const resultSchema = z.object({
  winners: z.array(z.int().min(0)).describe('Seats. There may be none.'),
  draw: z.literal(true).optional(),
  scores: z.array(z.number()).optional().describe('By seat.'),
  places: z.array(z.int().min(1)).optional().describe('By seat, from 1.'),
});

export type GameResult = output<typeof resultSchema>;

export interface SetupContext {
  /** Secret for as long as `view` hides it. */
  seed: string;
  /** When the game starts. */
  now: number;
  /** By seat. An open room has none, and while a room waits they have no names. */
  players: { name: string; bot?: BotLevel }[];
}

/** Messages that pass between a room's viewers and are never stored, such as a cursor's place. */
interface Signals<Signal, SignalInput> {
  schema: ZodType<Signal, SignalInput>;
  /** The default is `'players'`, which includes the host. */
  from?: 'players' | 'anyone';
}

/** The members for rooms in which people come and go. */
interface GroupRules<Options, State, Joined, Left> {
  /** With it, a host starts the room once this many have sat down, and `seats` is the most. */
  minSeats?(options: NoInfer<Options>): number;
  /** With `minSeats`, lets people sit down in mid-game. Whoever left before gets their old seat. */
  join?(state: NoInfer<State>, context: { seat: number; name: string; now: number }): Joined;
  /** With `minSeats`, lets players give up their seats in mid-game, and the host remove them. */
  leave?(state: NoInfer<State>, context: { seat: number; now: number }): Left;
  /** With `minSeats`, a player who is offline for this long leaves. */
  leaveAfterMs?: number;
  /** Stops the room's clock while no player is connected. */
  pauseWhenEmpty?: boolean;
}

/** What an author writes: pure functions over plain JSON. Time and chance are arguments. */
interface Rules<Options, State, Action, Event, View, OptionsInput, ActionInput, Acted, Woken> {
  /** Names the game in requests and in the database, so it never changes. */
  id: string;
  /** Its name for people, such as "Connect Four". The default is made from the `id`. */
  title?: string;
  /** Raise it when the shape of the state changes, and write `migrate`. The default is 1. */
  version?: number;
  /** Promises that no rule or view changes its input, which spares copying the state. */
  immutable?: boolean;
  /** What the creator of a room may choose. The default is no options. */
  options?: ZodType<Options, OptionsInput>;
  action: ZodType<Action, ActionInput>;
  seats(options: NoInfer<Options>): number;
  setup(options: NoInfer<Options>, context: SetupContext): State;
  act(
    state: NoInfer<State>,
    action: NoInfer<Action>,
    context: { seat: number; now: number },
  ): Acted;
  finished(state: NoInfer<State>): boolean;
  /** Who won. It is asked once the game is finished, and is public. `null` means no game. */
  result?(state: NoInfer<State>): GameResult | null;
  /** When the game next acts by itself. Each `wake` must move this later, or to `null`. */
  wakeAt?(state: NoInfer<State>): number | null;
  wake?(state: NoInfer<State>, now: number): Woken;
  /** The seat to move, or all that may move now. Open rooms, bots and "your turn" lists need it. */
  turn?(state: NoInfer<State>): number | number[];
  /** What a seat may see of the state. A spectator's seat is `null`. */
  view?(state: NoInfer<State>, seat: number | null): View;
  /** What a seat may see of an event, or `null` to hide it. */
  viewEvent?(event: NoInfer<Event>, seat: number | null): NoInfer<Event> | null;
  /** Allows a rematch before the game is finished. */
  canRematch?(state: NoInfer<State>): boolean;
  /** Brings a state that was stored under an older `version` up to date. */
  migrate?(state: unknown, fromVersion: number): NoInfer<State>;
}

/** With no type arguments, `Game` stands for any game. */
export interface Game<
  Options = unknown,
  State = unknown,
  Action = unknown,
  Event = unknown,
  View = State,
  OptionsInput = unknown,
  ActionInput = unknown,
  Signal = unknown,
  SignalInput = unknown,
>
  extends
    Rules<
      Options,
      State,
      Action,
      Event,
      View,
      OptionsInput,
      ActionInput,
      Outcome<State, Event> | Refusal,
      Outcome<State, Event>
    >,
    GroupRules<Options, State, Outcome<State, Event> | Refusal, Outcome<State, Event>> {
  signals?: Signals<Signal, SignalInput>;
  options: ZodType<Options, OptionsInput>;
  setup(options: Options, context: Omit<SetupContext, 'players'> & Partial<SetupContext>): State;
}

// While it infers, TypeScript widens `phase: 'over'` to `string` and `[a, b]` to an array, unless
// it expects some literal or tuple in that place. These two hints make it expect one anywhere.
type ValueHint = '' | 0 | boolean | [ValueHint, ...ValueHint[]] | { [key: string]: ValueHint };
type EventHint = { [key: string]: '' | EventHint };

/** Keeps literals and tuples narrow while `T` is being inferred, and falls away once it is known. */
export type HintWhileInferring<T> = [T] extends [never] ? ValueHint : never;

/** An outcome as a rule writes it. */
type Written<State> = Outcome<
  State | HintWhileInferring<State>,
  EventHint | object | string | number
>;

type EventIn<Result> = Result extends { events?: (infer Event)[] }
  ? unknown extends Event
    ? never
    : Event
  : never;

/** The state's type comes from `setup`, the events' from the other rules, the rest from schemas. */
export function defineGame<
  State,
  Action,
  Acted extends Written<State> | Refusal,
  Woken extends Written<State> = never,
  Options = Record<string, never>,
  View = State,
  OptionsInput = Options,
  ActionInput = Action,
  Joined extends Written<State> | Refusal = never,
  Left extends Written<State> = never,
  Signal = unknown,
  SignalInput = Signal,
>(
  rules: Rules<
    Options,
    State,
    Action,
    EventIn<Acted | Woken | Joined | Left>,
    View,
    OptionsInput,
    ActionInput,
    Acted,
    Woken
  > &
    GroupRules<Options, State, Joined, Left> & { signals?: Signals<Signal, SignalInput> },
): Game<
  Options,
  State,
  Action,
  EventIn<Acted | Woken | Joined | Left>,
  View,
  OptionsInput,
  ActionInput,
  Signal,
  SignalInput
>;
export function defineGame(rules: Omit<Game, 'options'> & Partial<Game>): Game {
  const game = { ...rules, options: rules.options ?? z.strictObject({}) };
  // `{ ...kalah, act }` has rules of its own, so it must not inherit the promise.
  if ('immutable' in game) Object.defineProperty(game, 'immutable', { enumerable: false });
  // Anything else is left as it is, for the server to say what is wrong with it.
  if (Object.prototype.toString.call(Reflect.get(rules, 'setup')) === '[object Function]') {
    game.setup = (options, given) => {
      const context = { ...given };
      const players =
        context.players ?? nameless(rules.minSeats?.(options) ?? rules.seats(options));
      return rules.setup(options, { ...context, players });
    };
  }
  return game;
}

export function nameless(seats: number): SetupContext['players'] {
  return Array.from({ length: seats }, () => ({ name: '' }));
}

export function refuse(code: Refusal['refused'], message: string): Refusal {
  // JavaScript lets any code through, and a client resends for ever after some.
  if (!REFUSAL_CODES.includes(code) || typeof message !== 'string') {
    throw new TypeError(`refuse takes a code, ${REFUSAL_CODES.join(' or ')}, and then a message.`);
  }
  return { refused: code, message };
}

/** Chooses the computer's action from what its seat may see. It runs in a worker thread. */
export type Bot<G extends Game = Game> = (turn: {
  view: ViewOf<G>;
  seat: number;
  level: BotLevel;
  /** How long to think. The server always gives it, and gives less when many bots wait. */
  timeMs?: number;
  /** The time by the room's clock, which the rules go by. The server always gives it. */
  now?: number;
}) => ActionOf<G>;

export type OptionsOf<G extends Game> = output<G['options']>;
export type OptionsInputOf<G extends Game> = input<G['options']>;
/** An action as a client sends it, before the schema fills in defaults. */
export type ActionOf<G extends Game> = input<G['action']>;
/** A signal as its listeners get it. */
export type SignalOf<G extends Game> = output<NonNullable<G['signals']>['schema']>;
export type SignalInputOf<G extends Game> = input<NonNullable<G['signals']>['schema']>;
export type StateOf<G extends Game> = ReturnType<G['setup']>;
export type ViewOf<G extends Game> = ReturnType<NonNullable<G['view']>>;
export type EventOf<G extends Game> = Parameters<NonNullable<G['viewEvent']>>[0];
