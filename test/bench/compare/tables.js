import { longGame } from '../../../dist/server/commands/load/long-games.js';

/** No game at these tables is shorter. */
export const MOVES_A_GAME = 90;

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

/** A Kalah room on any of the servers. A move is over when everyone in the room has seen it. */
export async function kalahTable(server, gameNumber, spectators = 0) {
  const room = server.openRoom();
  let onSeen;
  const join = async (seat) => {
    const client = await room.join(seat, () => onSeen(seat));
    server.clients.push(client);
    return client;
  };
  const players = [await join(0), await join(1)];
  await several(spectators, () => join(null));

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
    return new Promise((resolve) => {
      let delayMs;
      let waiting = 2 + spectators;
      onSeen = (viewer) => {
        if (viewer === 1 - seat) delayMs = performance.now() - sentAt;
        if (--waiting === 0) resolve(delayMs);
      };
      players[seat].sow(pit);
    });
  }

  return { move, newGame };
}

/** A Parlour room that never ends, for a history of any length. */
export async function endlessTable(server) {
  // The peers' package is installed only when the benchmark starts.
  const { actionId, connectLean } = await import('../peers/parlour-client.js');
  const { ask, close } = await connectLean(server.url);
  server.clients.push({ close });
  const { id: roomId } = (await ask('room:create', { game: 'mario' })).room;
  await ask('room:join', { roomId, as: 'player' });
  return {
    move: () => ask('room:act', { roomId, id: actionId(), action: { type: 'collect', points: 1 } }),
  };
}
