import stock from 'fast-json-patch';
import { stockClient } from './client.js';

/** The room after a `room:patch`, by a stock library. */
export function patched(room, { seq, at, patch }) {
  return { ...stock.applyPatch(room, structuredClone(patch), true, false).newDocument, seq, at };
}

/** A stock client that asks for patches, and keeps the `room` that they give. */
export async function patchClient(url, options) {
  const client = await stockClient(url, options);
  const take = ({ room, seat }) => Object.assign(client, { room, seat });
  client.patches = [];
  client.syncs = [];
  client.socket.on('room:patch', (patch) => {
    client.patches.push(patch);
    client.room = patched(client.room, patch);
  });
  client.socket.on('room:sync', (joined) => {
    client.syncs.push(joined);
    take(joined);
  });
  client.enter = (name, request) =>
    new Promise((resolve) =>
      client.socket.emit(name, { ...request, patches: true }, (joined) => resolve(take(joined))),
    );
  client.sit = (roomId, name) => client.enter('room:join', { roomId, as: 'player', name });
  client.watch = (roomId) => client.enter('room:join', { roomId, as: 'spectator' });
  return client;
}
