import { NOBODY, together } from '../../../server/rooms/peers.js';

/** Hints between servers, which are lost, repeated and reordered. */
export function unreliablePeers(world, self) {
  const listeners = new Map();
  const here = new Map();
  const others = () => world.servers.filter((server) => server !== self);
  const elsewhere = (roomId) =>
    others()
      .map(({ peers }) => peers.here.get(roomId) ?? NOBODY)
      .reduce(together, NOBODY);

  return {
    lagMs: 300,
    pollMs: 1000,
    listeners,
    here,
    follow(roomId, listener) {
      listeners.set(roomId, listener);
      return () => listeners.delete(roomId);
    },
    publish(append) {
      for (const { time, peers } of others()) {
        world.transmit('hint', () =>
          time.soon(() => peers.listeners.get(append.roomId)?.append(append)),
        );
      }
    },
    attend: (roomId, occupancy) => here.set(roomId, occupancy),
    occupancy: async (roomIds) =>
      world.fault('unknown occupancy', 10) ? null : roomIds.map(elsewhere),
  };
}
