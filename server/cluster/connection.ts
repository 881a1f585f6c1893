import { isIP } from 'node:net';
import { Redis } from 'ioredis';

export const SILENCE_MS = 1500;
const RETRY_MS = 250;

/** A connection that comes back by itself and never queues: a late hint is worth nothing. */
export function createConnection({ href, protocol, hostname }: URL): Redis {
  // Hosted Redis picks its certificate by the name, which Node does not send unasked.
  const servername = hostname.startsWith('[') || isIP(hostname) ? undefined : hostname;
  return new Redis(href, {
    tls: protocol === 'rediss:' ? { servername } : undefined,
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
