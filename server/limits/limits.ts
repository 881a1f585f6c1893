import { MAX_REQUEST_BYTES } from '../../shared/protocol/index.js';

export interface Rate {
  count: number;
  seconds: number;
  /** Completes "Too many …". */
  of: string;
}

/** Sizes and back-pressure, which always hold. */
export const SIZES = {
  requestBytes: MAX_REQUEST_BYTES,
  nesting: 32,
  /** A larger Socket.IO packet is not even read: it closes the connection. */
  packetBytes: 128 * 1024,
  /** A reader that is this far behind is dropped. */
  unreadBytes: 2 * 1024 * 1024,
  /** A reader that is this far behind gets no signals. */
  unreadBeforeSignal: 64 * 1024,
  roomsPerPage: 100,
  /** A list of rooms or updates ends before it gets longer. */
  pageBytes: 4 * 1024 * 1024,
};

export const TIMES = {
  /** To send a whole HTTP request. */
  requestMs: 30_000,
  /** A reader that takes nothing of an HTTP answer for this long is dropped. */
  stalledMs: 60_000,
};

/** Set above what a class of 40 behind one address brings, all playing Mario. */
export const RATES = {
  connectionRequests: { count: 120, seconds: 2, of: 'requests on one connection' },
  addressRequests: { count: 4000, seconds: 2, of: 'requests from one address' },
  httpRequests: { count: 2000, seconds: 10, of: 'HTTP requests from one address' },
  newConnections: { count: 600, seconds: 30, of: 'new connections from one address' },
  newRooms: { count: 240, seconds: 60, of: 'new rooms from one address' },
  wrongCodes: { count: 100, seconds: 60, of: 'wrong codes from one address' },
  connectionSignals: { count: 200, seconds: 2, of: 'signals on one connection' },
  // A signal costs a write for each viewer, so these two count it once for each.
  roomSignals: { count: 12_000, seconds: 1, of: 'signals in one room, counted for each viewer' },
  addressSignals: {
    count: 48_000,
    seconds: 2,
    of: 'signals from one address, counted for each viewer',
  },
} satisfies Record<string, Rate>;

/** What the rooms that one address has made may store. Beyond it, the address gets no new ones. */
export const STORAGE = {
  bytesPerMinute: 20_000_000,
  /** How far they may run ahead of that, as a class does while everyone hammers the keys. */
  burstBytes: 60_000_000,
};

export const COUNTS = {
  connectionsPerAddress: 300,
  tcpPerAddress: 1000,
  /** Well above the 2,500 short requests that one read from one connection can hold. */
  pipelinedPerAddress: 10_000,
  /** Answers with rooms or updates that are being made or sent. */
  answersPerAddress: 16,
  unreadBytesPerAddress: 128 * 1024 * 1024,
  roomsPerConnection: 50,
  bytesPerLog: 2_000_000_000,
  queuedPerSeat: 256,
};

export type Counts = typeof COUNTS;

/** For load tests. A queue is back-pressure, so it keeps a limit. */
export const LIFTED_COUNTS: Counts = {
  connectionsPerAddress: Infinity,
  tcpPerAddress: Infinity,
  pipelinedPerAddress: Infinity,
  answersPerAddress: Infinity,
  unreadBytesPerAddress: Infinity,
  roomsPerConnection: Infinity,
  bytesPerLog: Infinity,
  queuedPerSeat: 10_000,
};
