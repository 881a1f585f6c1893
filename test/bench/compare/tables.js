import { longGame } from '../../../dist/server/load/long-games.js';

export async function several(count, make) {
  const made = [];
  while (made.length < count) {
    const batch = Array.from({ length: Math.min(25, count - made.length) }, (_, n) =>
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

  let script = [...longGame(gameNumber)];
  return {
    async move() {
      if (script.length === 0) {
        await room.newGame?.();
        script = [...longGame(++gameNumber)];
      }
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
    },
  };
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
