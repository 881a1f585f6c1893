import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { describeFailure, describeService, PlainError } from '../failures.js';
import { repeat, systemTime } from '../rooms/time.js';
import type { Sharing } from '../sharing.js';
import { Channels } from './channels.js';
import { createConnection, ignore } from './connection.js';
import { RedisPeers } from './peers.js';
import { Register } from './register.js';

const BEAT_MS = 750;

/** Joins the servers whose database has this identity. If Redis is down, it joins them later. */
export async function openRedis(url: string, identity: string, log: Logger): Promise<Sharing> {
  const name = describeService('Redis', url);
  const prefix = `parlour:${identity}`;
  const connections = connect(url);
  const [commands, subscriber] = connections;
  const register = new Register(commands, prefix);
  const channels = new Channels(commands, subscriber, prefix);
  const peers = new RedisPeers(channels, register);

  // Only ever in words: a driver's error may carry the command that sent the password.
  let trouble: string | undefined;
  let started = false;
  const complain = (cause: string): void =>
    log.warn(`${name} is away, so games go on more slowly: ${cause}.`);
  const fail = (error: unknown): void => {
    peers.loseTouch();
    if (trouble !== undefined) return;
    // Redis quotes the arguments of a command that it does not know, which may be AUTH.
    trouble = describeFailure(error).replace(/, with args .*/, '');
    if (started) complain(trouble);
  };
  const beat = async (): Promise<void> => {
    try {
      if (connections.some(({ status }) => status !== 'ready')) throw new Error('no connection');
      await Promise.all([peers.beat(), channels.check()]);
      if (trouble !== undefined) log.info(`${name} is back.`);
      trouble = undefined;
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
  if (trouble !== undefined && isRefusal(trouble)) {
    disconnect();
    throw new PlainError(`${name} cannot be used: ${trouble}.`);
  }
  if (trouble !== undefined) complain(trouble);
  started = true;
  const stopBeating = repeat(systemTime, () => BEAT_MS, beat);

  return {
    peers,
    shareCounter: (counter, { count, seconds }, local) =>
      new RateLimiterRedis({
        storeClient: commands,
        keyPrefix: `${prefix}:${counter}`,
        points: count,
        duration: seconds,
        rejectIfRedisNotReady: true,
        insuranceLimiter: local,
      }),
    async close() {
      stopBeating();
      await register.withdraw().catch(ignore);
      disconnect();
    },
  };
}

function connect(url: string): [commands: Redis, subscriber: Redis] {
  try {
    if (/^rediss?:\/\//.test(url) && URL.canParse(url)) {
      return [createConnection(url), createConnection(url)];
    }
  } catch {
    // The driver's own error would quote the URL.
  }
  throw new PlainError(
    'Redis needs a redis:// or rediss:// URL, with any special character in its password percent-encoded.',
  );
}

/** Redis is there and turns this server down, which waiting will not mend. */
function isRefusal(trouble: string): boolean {
  return /^(NOAUTH|WRONGPASS|NOPERM)/.test(trouble);
}
