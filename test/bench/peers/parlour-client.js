import { randomUUID } from 'node:crypto';
import { WebSocket } from 'ws';

/** Speaks Socket.IO's wire format by hand. The stock client costs more than the server does. */
export async function connectLean(url, onMove) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`);
  const waiting = new Map();
  let requests = 0;
  await new Promise((connected, failed) => {
    socket.on('error', failed).on('message', (data) => {
      const text = data.toString('latin1');
      if (text.startsWith('42')) {
        if (text.includes('"type":"sow"')) onMove();
      } else if (text.startsWith('43')) {
        if (!text.includes('"ok":true')) throw new Error(text);
        const number = Number.parseInt(text.slice(2));
        waiting.get(number)?.(JSON.parse(text.slice(text.indexOf('[')))[0]);
        waiting.delete(number);
      } else if (text.startsWith('40')) connected();
      else socket.send(text === '2' ? '3' : `40{"token":"${randomUUID()}"}`);
    });
  });
  const tell = (name, payload) => socket.send(`42${++requests}${JSON.stringify([name, payload])}`);
  return {
    tell,
    ask(name, payload) {
      tell(name, payload);
      return new Promise((resolve) => waiting.set(requests, resolve));
    },
    close: () => socket.terminate(),
  };
}

/** Like the SDK's: 16 random hex digits. */
export const actionId = () => randomUUID().replaceAll('-', '').slice(0, 16);

export function openRoom(url) {
  const members = [];
  let roomId;
  const enter = async ({ ask, seat }) => {
    roomId ??= (await ask('room:create', { game: 'kalah' })).room.id;
    await ask('room:join', { roomId, as: seat === null ? 'spectator' : 'player' });
  };
  return {
    async join(seat, onUpdate) {
      const { tell, ask, close } = await connectLean(url, onUpdate);
      members.push({ ask, seat });
      await enter({ ask, seat });
      return {
        sow: (pit) => tell('room:act', { roomId, id: actionId(), action: { type: 'sow', pit } }),
        close,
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
