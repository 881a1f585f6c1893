import { Client, Protocol } from '@colyseus/sdk';

export function openRoom(url) {
  const client = new Client(url);
  let roomId;
  return {
    async join(_seat, onUpdate) {
      const room = await (roomId ? client.joinById(roomId) : client.create('kalah'));
      roomId = room.roomId;
      room.reconnection.enabled = false;
      await new Promise((resolve) => room.onStateChange.once(resolve));
      // Decoding patches would leave the load too slow to keep the server busy.
      room.connection.events.onmessage = ({ data }) => {
        if (new Uint8Array(data)[0] === Protocol.ROOM_STATE_PATCH) onUpdate();
      };
      return { sow: (pit) => room.send('sow', pit), close: () => room.connection.close() };
    },
  };
}
