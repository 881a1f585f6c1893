import { Client, Protocol } from '@colyseus/sdk';

export function openRoom(url, { id, options }) {
  const client = new Client(url);
  let roomId;
  return {
    async join(_seat, onUpdate, name) {
      const room = await (roomId
        ? client.joinById(roomId, { name })
        : client.create(id, { ...options, name }));
      roomId = room.roomId;
      room.reconnection.enabled = false;
      await new Promise((resolve) => room.onStateChange.once(resolve));
      // Decoding patches would leave the load too slow to keep the server busy.
      room.connection.events.onmessage = ({ data }) => {
        if (new Uint8Array(data)[0] === Protocol.ROOM_STATE_PATCH) onUpdate();
      };
      return {
        sow: (pit) => room.send('sow', pit),
        act: (action) => room.send('act', action),
        close: () => room.connection.close(),
      };
    },
  };
}
