import type { Redis } from 'ioredis';
import type { CountShared } from '../limits/throttle.js';

// Keys expire by Redis's clock. A window that is too long began before that was set back.
const COUNT = `
local limit, windowMs = tonumber(ARGV[1]), tonumber(ARGV[2])
local used, leftMs = redis.call('INCRBY', KEYS[1], ARGV[3]), redis.call('PTTL', KEYS[1])
if leftMs > windowMs or used < 0 then
  redis.call('DEL', KEYS[1])
  return 0
end
if leftMs < 0 then
  redis.call('PEXPIRE', KEYS[1], windowMs)
  leftMs = windowMs
end
return used > limit and math.max(leftMs, 1) or 0`;

/** Keeps each window of a rate as a counter that expires. */
export function shareRates(redis: Redis, prefix: string): CountShared {
  return async (key, { count, seconds }, uses) =>
    Number(await redis.eval(COUNT, 1, `${prefix}:${key}`, count, seconds * 1000, uses));
}
