import type { Redis } from 'ioredis';
import { describeService, PlainError } from '../app/failures.js';
import type { Log } from '../app/log.js';
import { repeat, systemTime } from '../rooms/time.js';
import type { Cluster } from './cluster.js';
import { Channels } from './channels.js';
import { createConnection, ignore } from './connection.js';
import { RedisPeers } from './peers.js';
import { PresenceStore } from './presence-store.js';
import { RedisDebts } from './shared-debts.js';
import { shareRates } from './shared-rates.js';
import { Troubles } from './troubles.js';

const BEAT_MS = 750;

/** Joins the servers whose database has this identity. If Redis is down, it joins them later. */
export async function openRedis(url: string, identity: string, log: Log): Promise<Cluster> {
  const name = describeService('Redis', url);
  const prefix = `parlour:${identity}`;
  const connections = connect(url);
  const [commands, subscriber] = connections;
  const presence = new PresenceStore(commands, prefix);
  const channels = new Channels(commands, subscriber, prefix);
  const peers = new RedisPeers(channels, presence);
  const debts = new RedisDebts(commands, prefix);

  const troubles = new Troubles(name, log);
  const fail = (error: unknown): void => {
    peers.loseTouch();
    troubles.note(error);
  };
  const beat = async (): Promise<void> => {
    debts.flush().catch(ignore);
    try {
      if (connections.some(({ status }) => status !== 'ready')) throw new Error('no connection');
      await Promise.all([peers.beat(), channels.check()]);
      troubles.clear();
    } catch (error) {
      fail(error);
    }
  };
  const disconnect = (): void => connections.forEach((connection) => connection.disconnect());

  for (const connection of connections) {
    connection.on('error', fail).on('close', () => peers.loseTouch());
  }
  await Promise.allSettled(connections.map((connection) => connection.connect()));
  await beat();
  if (troubles.denial) {
    disconnect();
    throw new PlainError(`${name} cannot be used: ${troubles.denial}.`);
  }
  troubles.startLogging();
  const stopBeating = repeat(systemTime, () => BEAT_MS, beat);

  return {
    peers,
    countShared: shareRates(commands, prefix),
    debts,
    async close() {
      stopBeating();
      await Promise.allSettled([debts.flush(), presence.withdraw()]);
      disconnect();
    },
  };
}

function connect(typed: string): [commands: Redis, subscriber: Redis] {
  try {
    const url = new URL(typed);
    if (/^rediss?:\/\//.test(url.href)) return [createConnection(url), createConnection(url)];
  } catch {
    // The driver's own error would quote the URL.
  }
  throw new PlainError(
    'Redis needs a redis:// or rediss:// URL, with any special character in its password percent-encoded.',
  );
}
