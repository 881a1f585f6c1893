import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';

export function openRoom(url) {
  const address = `${url.replace('http', 'ws')}/${randomUUID()}`;
  return {
    async join(_seat, onUpdate) {
      const socket = new WebSocket(address);
      await once(socket, 'open');
      socket.on('message', onUpdate);
      return {
        sow: (pit) => socket.send(JSON.stringify({ pit })),
        close: () => socket.terminate(),
      };
    },
  };
}
