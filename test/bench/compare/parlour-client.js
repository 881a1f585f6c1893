import { randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';

export async function connectStock(url) {
  const socket = io(url, {
    auth: { token: randomUUID() },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
  });
  await new Promise((resolve, reject) =>
    socket.once('connect', resolve).once('connect_error', reject),
  );
  const ask = async (name, payload) => {
    const answer = await socket.emitWithAck(name, payload);
    if (!answer.ok) throw new Error(`${name}: ${answer.error.message}`);
    return answer;
  };
  return { socket, ask };
}

export function openRoom(url) {
  const members = [];
  let roomId;
  const enter = async ({ ask, seat }) => {
    roomId ??= (await ask('room:create', { game: 'kalah' })).room.id;
    await ask('room:join', { roomId, as: seat === null ? 'spectator' : 'player' });
  };
  return {
    async join(seat, onUpdate) {
      const { socket, ask } = await connectStock(url);
      members.push({ ask, seat });
      await enter({ ask, seat });
      socket.on('room:update', (update) => update.events.length > 0 && onUpdate(update));
      return {
        sow: (pit) =>
          void ask('room:act', { roomId, id: randomUUID(), action: { type: 'sow', pit } }),
        close: () => socket.disconnect(),
      };
    },
    /** Unlike the peers, Parlour keeps every game, so the next one needs a room of its own. */
    async newGame() {
      await Promise.all(members.map(({ ask }) => ask('room:leave', { roomId })));
      roomId = undefined;
      for (const member of members.slice(0, 2)) await enter(member);
      await Promise.all(members.slice(2).map(enter));
    },
  };
}
