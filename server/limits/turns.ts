import type { preHandlerHookHandler } from 'fastify';
import { addressOf, type Trust } from './address.js';

interface Line {
  served: number;
  waiting: Set<() => void>;
}

/** Lets each address have only so many answers made or on their way. Its further requests wait. */
export function takeTurns(trust: Trust, atOnce: number): preHandlerHookHandler {
  const lines = new Map<string, Line>();

  function advance(address: string, line: Line): void {
    for (const start of line.waiting) {
      if (line.served >= atOnce) break;
      line.waiting.delete(start);
      line.served++;
      start();
    }
    if (line.served === 0) lines.delete(address);
  }

  return ({ raw: request }, { raw: response }, start) => {
    if (response.destroyed) return;
    const address = addressOf(request, trust);
    const line = lines.get(address) ?? { served: 0, waiting: new Set() };
    lines.set(address, line);
    line.waiting.add(start);
    response.once('close', () => {
      if (!line.waiting.delete(start)) line.served--;
      advance(address, line);
    });
    advance(address, line);
  };
}
