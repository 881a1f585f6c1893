import { utf8ToBytes } from '@noble/hashes/utils.js';
import { check } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { MAX_SIGNAL_BYTES, type Signal } from '../protocol/index.js';
import type { Snapshot } from './log.js';
import { isBanned, isHost, type Person } from './people.js';

/** The signal that a viewer in this seat sends to the others, unless the room refuses it. */
export function signalOf(room: Snapshot, from: Person, seat: number | null, sent: unknown): Signal {
  const { game, header, document } = room;
  if (!game.signals) throw new ParlourError('BAD_REQUEST', `${game.id} has no signals.`);
  if (isBanned(document, from)) {
    throw new ParlourError('FORBIDDEN', 'The host has removed you, so you can only watch.');
  }
  const host = isHost(document, from);
  if (game.signals.from !== 'anyone' && seat === null && !host && !header.open) {
    throw new ParlourError('NOT_SEATED', 'Only the players and the host can send signals.');
  }
  checkSize(sent);
  const data = check(game.signals.schema, sent, 'data');
  // A schema's defaults may have made it longer.
  if (data !== sent) checkSize(data);
  return { roomId: header.id, seat, host, data };
}

function checkSize(data: unknown): void {
  const { length } = utf8ToBytes(JSON.stringify(data ?? null));
  if (length <= MAX_SIGNAL_BYTES) return;
  const message = `A signal may be at most ${MAX_SIGNAL_BYTES} bytes, and this one has ${length}.`;
  throw new ParlourError('BAD_REQUEST', message);
}
