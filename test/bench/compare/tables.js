import { setTimeout as sleep } from 'node:timers/promises';
import { longGame } from '../../../dist/server/commands/load/long-games.js';

/** No game at these tables is shorter. */
export const MOVES_A_GAME = 90;

/** One request in this time keeps a connection under Parlour's limit of 120 in 2 seconds. */
const REQUEST_GAP_MS = 20;

const SCRIPTS = Array.from({ length: 64 }, (_, n) => longGame(n)).filter(
  (script) => script.length > MOVES_A_GAME,
);

export async function several(count, make, atOnce = 25) {
  const made = [];
  while (made.length < count) {
    const batch = Array.from({ length: Math.min(atOnce, count - made.length) }, (_, n) =>
      make(made.length + n),
    );
    made.push(...(await Promise.all(batch)));
  }
  return made;
}

/** Seats the players. A move is over when everyone in the room has seen it. */
async function gather(server, room, seats, spectators = 0) {
  let onSeen;
  const join = async (seat) => {
    const client = await room.join(seat, () => onSeen?.(seat));
    server.clients.push(client);
    return client;
  };
  const players = await several(seats, join, 1);
  await several(spectators, () => join(null));

  const seenByAll = (onEach) =>
    new Promise((resolve) => {
      let waiting = seats + spectators;
      onSeen = (viewer) => {
        onEach?.(viewer);
        if (--waiting === 0) resolve();
      };
    });
  return { players, seenByAll };
}

/** A Kalah room on any of the servers. A move gives the time in ms until the opponent saw it. */
export async function kalahTable(server, gameNumber, spectators = 0) {
  const room = server.openRoom({ id: 'kalah' });
  const { players, seenByAll } = await gather(server, room, 2, spectators);

  const nextScript = () => [...SCRIPTS[gameNumber++ % SCRIPTS.length]];
  let script = nextScript();

  async function newGame() {
    while (script.length > 0) await move();
    await room.newGame?.();
    script = nextScript();
  }

  async function move() {
    if (script.length === 0) await newGame();
    const { seat, pit } = script.shift();
    const sentAt = performance.now();
    let delayMs;
    players[seat].sow(pit);
    await seenByAll((viewer) => {
      if (viewer === 1 - seat) delayMs = performance.now() - sentAt;
    });
    return delayMs;
  }

  return { move, newGame };
}

export const kalahTables = (count) => (server) => several(count, (n) => kalahTable(server, n));

/** A room that never ends, whose players take turns at the action that `nextAction` gives. */
export async function endlessTable(server, game, nextAction) {
  const seats = game.options?.players ?? 1;
  const { players, seenByAll } = await gather(server, server.openRoom(game), seats);
  let moves = 0;
  return {
    players,
    move: () => Promise.all([players[moves % seats].act(nextAction(moves++)), seenByAll()]),
  };
}

export const worldGame = (things, players = 8) => ({ id: 'world', options: { things, players } });
export const STEP = { type: 'step' };
export const worldTable = (server, game) => endlessTable(server, game, () => STEP);

/** All tables play at once, each one move at a time. */
export async function movesEach(tables, count) {
  await Promise.all(
    tables.map(async (table) => {
      for (let made = 0; made < count; made++) await table.move();
    }),
  );
  return { moves: tables.length * count };
}

/** Every player of these endless tables moves once, and can do so again at once within the limits. */
export async function playRound(tables) {
  const round = movesEach(tables, tables[0].players.length);
  await Promise.all([round, sleep(REQUEST_GAP_MS)]);
  return round;
}

/**
 * Ages the tables by 1 to `rounds` rounds. A log stores a whole state now and then, and rooms of one
 * age would all do so in the same slice, which a median would then leave out.
 */
export async function stagger(tables, rounds) {
  for (let round = 0; round < rounds; round++) {
    await playRound(tables.filter((_, n) => n % rounds >= round));
  }
  return tables;
}
