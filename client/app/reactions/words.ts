import { hasCode } from '../../sdk/failures.js';
import type { LiveRoom } from '../../sdk/index.js';
import { messageOf } from '../kit/notices.js';
import { FACES } from './faces.js';
import type { Cheer } from './tally.js';

const SPOKEN_SENDERS = 3;

export function nameOf({ sender, count }: Cheer, { seats }: LiveRoom): string {
  if (sender === 'you') return 'You';
  if (sender === 'host') return 'The host';
  if (sender === 'crowd') return count > 1 ? 'Viewers' : 'A viewer';
  return seats[sender]?.name ?? 'A player';
}

export function inSpeech(cheers: Cheer[], room: LiveRoom): string {
  const sentences = cheers.slice(0, SPOKEN_SENDERS).map((cheer) => {
    const labels = cheer.reactions.map((reaction) => FACES[reaction].label.toLowerCase());
    return `${nameOf(cheer, room)} reacted: ${labels.join(', ')}.`;
  });
  return sentences.join(' ') + (cheers.length > SPOKEN_SENDERS ? ' Others reacted too.' : '');
}

export function whyNotSent(error: unknown): string {
  if (hasCode(error, 'RATE_LIMITED')) return 'Too many reactions at once. Try again in a moment.';
  if (hasCode(error, 'UNAVAILABLE')) return 'Not sent: the server cannot be reached.';
  return messageOf(error);
}
