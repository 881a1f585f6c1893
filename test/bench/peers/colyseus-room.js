import { Room } from '@colyseus/core';

const changed = new Set();
function flushOncePerTurn(room) {
  if (changed.size === 0) {
    setImmediate(() => {
      for (const each of changed) each.broadcastPatch();
      changed.clear();
    });
  }
  changed.add(room);
}

export const flush = process.argv.includes('per-turn')
  ? flushOncePerTurn
  : (room) => room.broadcastPatch();

/** Patches go out when a move is made, not on a timer. */
export class PromptRoom extends Room {
  onCreate() {
    this.patchRate = 2 ** 30;
  }
}
