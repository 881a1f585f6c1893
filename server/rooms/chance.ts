import { randomBytes, randomUUID } from 'node:crypto';
import type { Chance } from '../../shared/room/commands.js';

export const systemChance: Chance = {
  seed: () => randomBytes(16).toString('hex'),
  roomId: () => randomUUID(),
  // No secret, and small enough to be cheap everywhere.
  tag: () => Math.ceil(Math.random() * 2 ** 30),
};
