// Compiled against the installed package, never run.
import { connect, ParlourError, type LiveRoom } from 'parlour/client';
import { createServer } from 'parlour/server';
import {
  defineGame,
  kalah,
  refuse,
  searchBot,
  z,
  type ActionOf,
  type Bot,
  type EventOf,
  type OptionsOf,
  type Signal,
  type SignalOf,
  type StateOf,
  type ViewOf,
} from 'parlour/shared';
import { checkGame, startGame } from 'parlour/testing';

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
declare function same<A, B>(verdict: Same<A, B>): void;

interface State {
  phase: 'draw' | 'over';
  turn: 0 | 1;
  score: [number, number];
  deck: string[];
}

// Exported, so that its type must be one that a declaration file can name.
export const cards = defineGame({
  id: 'cards',
  options: z.object({ size: z.int().default(10) }),
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('draw'), count: z.int().default(1) }),
    z.object({ type: z.literal('stop') }),
  ]),
  seats: ({ size }) => Math.min(size, 2),
  setup: (): State => ({ phase: 'draw', turn: 0, score: [0, 0], deck: [] }),
  act(state, action, { seat }) {
    if (seat !== state.turn) return refuse('NOT_YOUR_TURN', 'Wait.');
    if (action.type === 'stop') return { state: { ...state, phase: 'over', score: [1, 2] } };
    same<typeof action.count, number>(true);
    const drawn = state.deck.slice(0, action.count);
    return {
      state: { ...state, turn: 1 },
      events: [{ type: 'drew', seat, drawn }, { type: 'next' }],
    };
  },
  finished: ({ phase }) => phase === 'over',
  wakeAt: () => null,
  wake: (state, now) => ({ state, events: [{ type: 'late', now }] }),
  view: ({ phase, deck }) => ({ phase, left: deck.length }),
  viewEvent: (event, seat) => (event.type === 'drew' && event.seat !== seat ? null : event),
});
type Cards = typeof cards;
type View = { phase: 'draw' | 'over'; left: number };

same<StateOf<Cards>, State>(true);
same<ViewOf<Cards>, View>(true);
same<OptionsOf<Cards>, { size: number }>(true);
same<ActionOf<Cards>['type'], 'draw' | 'stop'>(true);
same<EventOf<Cards>['type'], 'drew' | 'next' | 'late'>(true);

const client = connect('http://localhost');
const room: LiveRoom<Cards> = await client.match<Cards>({ game: 'cards', options: {} });
same<typeof room.state, View>(true);
same<typeof room.options, { size: number }>(true);
await room.act({ type: 'draw' }).catch((error) => error instanceof ParlourError && error.code);
room.onUpdate(({ events }) => events.map((event) => event.type === 'late' && event.now.toFixed()));
// @ts-expect-error The view hides the deck.
void room.state.deck;
// @ts-expect-error No such action.
await room.act({ type: 'pass' });
// @ts-expect-error A count is a number.
await room.act({ type: 'draw', count: '2' });
// @ts-expect-error No such option.
await client.create<Cards>({ game: 'cards', options: { colour: 'red' } });

export const bot: Bot<Cards> = ({ view }) => ({ type: 'draw', count: view.left });
// @ts-expect-error A bot returns an action.
export const lostBot: Bot<Cards> = () => ({ type: 'pass' });

const play = startGame(cards, { options: { size: 3 } });
same<typeof play.state, State>(true);
same<ReturnType<typeof play.view>, View>(true);
// @ts-expect-error No such action.
play.act(0, { type: 'pass' });
checkGame(cards, {
  action: ({ view, random }) => ({ type: 'draw', count: random.int(0, view.left) }),
  invariant({ state }) {
    same<typeof state, State>(true);
    if (state.deck.length > 3) throw new Error('The deck has grown.');
  },
});

checkGame(cards, { action: ({ view }) => (view.left > 0 ? { type: 'draw' } : { type: 'stop' }) });
// @ts-expect-error No such action.
checkGame(cards, { action: ({ seat }) => ({ type: 'pass', seat }) });

export const least = defineGame({
  id: 'least',
  action: z.int(),
  seats: () => 1,
  setup: () => ({ total: 0 }),
  act: ({ total }, add) => ({ state: { total: total + add } }),
  finished: ({ total }) => total > 9,
});
same<ViewOf<typeof least>, { total: number }>(true);
same<EventOf<typeof least>, never>(true);
// @ts-expect-error It has no options.
startGame(least, { options: { size: 3 } });

const start = { id: 'wrong', action: z.int(), seats: () => 1, finished: () => false };
const setup = (): State => play.state;
// @ts-expect-error No such phase.
defineGame({ ...start, setup, act: (state) => ({ state: { ...state, phase: 'other' } }) });
// @ts-expect-error A rule returns { state }, not the state.
defineGame({ ...start, setup, act: (state) => state });
// @ts-expect-error A misspelt member.
defineGame({ ...start, setup, act: (state) => ({ state }), veiw: () => null });

const app = await createServer({
  games: [least, kalah, { game: cards, bot: new URL('file:///b.js') }],
});
app.get<{ Params: { name: string } }>('/hello/:name', ({ params }) => params.name);
// @ts-expect-error A port is a number.
await app.listen({ port: 'eighty' });

const made = await app.parlour.create<Cards>({ game: 'cards', options: { size: 3 }, key: 'final' });
same<typeof made.state, State>(true);
await app.parlour.act<Cards>(made.id, { seat: 0, action: { type: 'stop' } });
// @ts-expect-error No such action.
await app.parlour.act<Cards>(made.id, { seat: 0, action: { type: 'pass' } });
app.get('/left', async ({ parlour }) => {
  const { state } = await parlour.read<Cards>(made.id);
  same<typeof state, View>(true);
  return state.left;
});

export const named = defineGame({
  ...start,
  setup: (_options, { players }) => ({ names: players.map(({ name }) => name) }),
  act: (state) => ({ state }),
  result: ({ names }) => (names.length > 1 ? { winners: [], draw: true } : { winners: [0] }),
});
named.setup({}, { seed: '', now: 0 });
// @ts-expect-error Winners are seats.
defineGame({ ...start, setup, act: (state) => ({ state }), result: () => ({ winners: ['Ann'] }) });

export const party = defineGame({
  id: 'party',
  options: z.object({ fewest: z.int().default(2) }),
  action: z.literal('draw'),
  signals: { schema: z.object({ x: z.number(), y: z.number().default(0) }), from: 'anyone' },
  minSeats: ({ fewest }) => fewest,
  seats: () => 8,
  leaveAfterMs: 60_000,
  pauseWhenEmpty: true,
  setup,
  act: (state) => ({ state }),
  join(state, context) {
    same<typeof state, State>(true);
    same<typeof context, { seat: number; name: string; now: number }>(true);
    if (state.deck.length === 0) return refuse('ILLEGAL_ACTION', 'No cards are left.');
    return { state: { ...state, phase: 'draw' }, events: [{ type: 'came', name: context.name }] };
  },
  leave: (state, { seat }) => ({
    state: { ...state, score: [0, 0] },
    events: [{ type: 'went', seat }],
  }),
  finished: ({ phase }) => phase === 'over',
  viewEvent: (event, seat) => (event.type === 'went' && event.seat === seat ? null : event),
});
type Party = typeof party;

same<StateOf<Party>, State>(true);
same<EventOf<Party>['type'], 'came' | 'went'>(true);
same<SignalOf<Party>, { x: number; y: number }>(true);

const group = { ...start, setup, act: (state: State) => ({ state }), minSeats: () => 1 };
defineGame({ ...group, leave: (state) => ({ state }), signals: { schema: z.int() } });
// @ts-expect-error Nobody can be kept from leaving.
defineGame({ ...group, leave: () => refuse('ILLEGAL_ACTION', 'Stay.') });
// @ts-expect-error No such phase.
defineGame({ ...group, join: (state) => ({ state: { ...state, phase: 'other' } }) });
// @ts-expect-error Like `seats`, it is a function.
defineGame({ ...group, minSeats: 2 });
// @ts-expect-error No such senders.
defineGame({ ...group, signals: { schema: z.int(), from: 'host' } });

const { code } = await client.create<Party>({ game: 'party', code: true });
same<typeof code, string | undefined>(true);
// @ts-expect-error The server chooses the code.
await client.create({ game: 'party', code: 'BCDFGH' });
const hosted = await client.join<Party>(await client.find(code ?? ''), { as: 'returning' });
same<typeof hosted.host, boolean>(true);
same<typeof hosted.presence.hostAway, true | undefined>(true);
same<ReturnType<typeof hosted.now>, number>(true);
await hosted.seatBot(1, 'easy');
await hosted.remove(hosted.seats.findIndex((seat) => seat && !seat.host && !seat.left));
await hosted.start();
// @ts-expect-error No such level.
await hosted.seatBot(1, 'expert');

await hosted.signal({ x: 1 });
// @ts-expect-error A place is a number.
await hosted.signal({ x: 'left' });
hosted.onSignal((signal) => {
  same<typeof signal, Signal<Party>>(true);
  same<typeof signal.data, { x: number; y: number }>(true);
  same<typeof signal.seat, number | null>(true);
  return signal.host;
});
export const past = await hosted.history(-1, { asSeat: true });
same<(typeof past)[number]['events'], EventOf<Party>[]>(true);

const gathering = startGame(party, { players: 3, options: { fewest: 3 } });
gathering.leave(gathering.join());
gathering.remove(gathering.join(3));
same<typeof gathering.seated, number[]>(true);
checkGame(party, { players: 8, invariant: ({ seated, state }) => seated.length + state.turn });

export const foreseen = await client.join(hosted.id, { as: 'player', predict: party });
same<typeof foreseen.predicted, State>(true);
await client.match<Party>({
  game: 'party',
  predict(view, action, context) {
    same<typeof action, ActionOf<Party>>(true);
    same<typeof context, { seat: number | null; now: number }>(true);
    return action && context.seat === 0 ? { ...view, phase: 'draw' } : view;
  },
});
// @ts-expect-error It gives a view.
await client.match<Party>({ game: 'party', predict: (view) => ({ state: view }) });

export const searching: Bot<typeof kalah> = searchBot(kalah, () => [{ type: 'sow', pit: 0 }]);
// @ts-expect-error It lists actions.
searchBot(kalah, () => [{ type: 'plough' }]);
