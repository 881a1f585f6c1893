import type { Append } from '../store/records.js';

/** Who is in a room: the seats that are online, the number of other viewers, and the host. */
export interface Occupancy {
  seats: number[];
  spectators: number;
  host?: true;
}

export const NOBODY: Occupancy = { seats: [], spectators: 0 };

export function together(a: Occupancy, b: Occupancy): Occupancy {
  const seats = [...a.seats, ...b.seats];
  return { seats, spectators: a.spectators + b.spectators, host: a.host ?? b.host };
}

export interface PeerListener {
  /** Another server has stored this entry. */
  append(append: Append): void;
  /** Who is in the room on all other servers together, or `null` when that is no longer known. */
  occupancy(elsewhere: Occupancy | null): void;
  /** A viewer on another server has sent this `Signal`, as JSON. */
  signal(json: string): void;
}

/** Hints from and to the other servers. Any may be lost: the log alone is the truth. */
export interface Peers {
  /** How long to leave a due timer to the server that wrote the last entry. */
  readonly lagMs: number;
  /** How often to compare the loaded rooms with the log. */
  readonly pollMs: number;
  /** Returns a function that stops following. */
  follow(roomId: string, listener: PeerListener): () => void;
  publish(append: Append): void;
  signal(roomId: string, json: string): void;
  /** Says who is in the room on this server. */
  attend(roomId: string, here: Occupancy): void;
  /** Who is in each room on the other servers, or `null` if that cannot be known now. */
  occupancy(roomIds: string[]): Promise<Occupancy[] | null>;
}

export const noPeers: Peers = {
  lagMs: 0,
  pollMs: 5000,
  follow(_roomId, listener) {
    listener.occupancy(NOBODY);
    return () => undefined;
  },
  publish: () => undefined,
  signal: () => undefined,
  attend: () => undefined,
  occupancy: (roomIds) => Promise.resolve(roomIds.map(() => NOBODY)),
};
