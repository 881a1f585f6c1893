import { Redis } from 'ioredis';

export const SILENCE_MS = 1500;
const RETRY_MS = 250;

/** A connection that comes back by itself and never queues: a late hint is worth nothing. */
export function createConnection(url: string): Redis {
  return new Redis(url, {
    lazyConnect: true,
    protocol: 2,
    connectionName: 'parlour',
    connectTimeout: SILENCE_MS,
    socketTimeout: SILENCE_MS,
    disconnectTimeout: RETRY_MS,
    retryStrategy: () => RETRY_MS,
    // After a failover, the old primary is a replica.
    reconnectOnError: ({ message }) => message.startsWith('READONLY'),
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    autoResendUnfulfilledCommands: false,
    autoResubscribe: false,
  });
}

export function ignore(): void {
  // A hint may be lost. The poll and the heartbeat make up for it.
}
