import { expect } from 'vitest';
import { defineGame, refuse, z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { sdk } from '../../support/sdk.js';

/** Each player has a secret. All may speak at any time, and `turn` is whoever was last called on. */
export const rules = {
  id: 'party',
  options: z.object({ min: z.int().default(2), max: z.int().default(4) }),
  action: z.object({ say: z.string(), callOn: z.int().optional() }),
  minSeats: ({ min }) => min,
  seats: ({ max }) => max,
  setup: (_options, { players, now }) => ({
    players: players.map(({ name }, seat) => ({ name, secret: `secret of ${seat}` })),
    said: [],
    turn: [],
    now,
  }),
  act: (state, { say, callOn }, { seat, now }) => ({
    state: { ...state, said: [...state.said, [seat, say]], turn: callOn ?? [], now },
    events: [{ type: 'whisper', seat }],
  }),
  join: (state, { seat, name, now }) =>
    name === 'Gatecrasher'
      ? refuse('ILLEGAL_ACTION', 'Not you.')
      : {
          state: {
            ...state,
            players: state.players.toSpliced(seat, 1, { name, secret: `secret of ${seat}` }),
            now,
          },
          events: [{ type: 'joined', seat }],
        },
  leave: (state, { seat, now }) => ({
    state: { ...state, players: state.players.with(seat, null), now },
    events: [{ type: 'left', seat }],
  }),
  turn: (state) => state.turn,
  finished: ({ said, players }) =>
    said.at(-1)?.[1] === 'bye' || (players[0] === null && !players.some(Boolean)),
  result: () => ({ winners: [] }),
  // It throws if it is asked about a seat that is not in the game.
  view: (state, seat) => ({
    ...state,
    players: state.players.map((player) => player?.name ?? null),
    secret: seat === null ? null : state.players[seat].secret,
  }),
  viewEvent: (event, seat) => (event.type !== 'whisper' || event.seat === seat ? event : null),
  signals: { schema: z.object({ at: z.string() }) },
};

export const party = (changes) => ({
  game: defineGame({ ...rules, ...changes }),
  bot: new URL('./bot.js', import.meta.url),
});

export const refused = (code, message = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

export const names = ({ seats }) => seats.map((seat) => seat?.name ?? null);

/** A server with the game, and a room whose host watches. Each guest has a `client` and a `room`. */
export async function gathering(guests, { changes, options, ...server } = {}) {
  const games = [party(changes)];
  const started = await startApp({ games, ...server });
  const enter = async (roomId, as, name, token) => {
    const client = sdk(started.url, { token });
    return { client, room: await client.join(roomId, { as, name }) };
  };
  const client = sdk(started.url);
  const { id, code } = await client.create({ game: 'party', options, code: true });
  const host = { client, room: await client.join(id, { as: 'spectator' }) };
  const sit = (name, token) => enter(id, 'player', name, token);
  const people = [];
  for (const name of guests) people.push(await sit(name));

  return {
    ...started,
    id,
    code,
    host,
    people,
    sit,
    watch: (token) => enter(id, 'spectator', undefined, token),
    read: () => started.app.parlour.read(id),
    /** Ends a player's connection, and waits until the room knows. */
    async disconnect({ client, room }, witness = host) {
      const { seat } = room;
      await expect.poll(() => witness.room.presence.online[seat]).toBe(true);
      client.close();
      await expect.poll(() => witness.room.presence.online[seat]).toBe(false);
    },
    /** Stops the server, lets time pass, and starts another in its place. */
    async restart(afterMs = 0) {
      await started.app.close();
      started.clock.skip(afterMs);
      const { database, clock, url } = started;
      const { app } = await startApp({ games, database, clock, port: new URL(url).port });
      started.app = app;
    },
  };
}

/** The same, with the game begun and everyone told. */
export async function playing(guests, settings) {
  const scene = await gathering(guests, settings);
  await scene.host.room.start();
  for (const { room } of scene.people) await expect.poll(() => room.status).toBe('playing');
  return scene;
}
