import type { Reaction } from '../../../shared/games/reactions.js';

export const FACES: Record<Reaction, { emoji: string; label: string }> = {
  applause: { emoji: '👏', label: 'Applause' },
  laughter: { emoji: '😄', label: 'Laughter' },
  surprise: { emoji: '😮', label: 'Surprise' },
  sympathy: { emoji: '🥺', label: 'Sympathy' },
  love: { emoji: '❤️', label: 'Love' },
  'good-game': { emoji: '🤝', label: 'Good game' },
};

/** A server that is newer than this page may know more of them. */
export const isReaction = (data: unknown): data is Reaction =>
  typeof data === 'string' && Object.hasOwn(FACES, data);

export const REACTIONS = Object.keys(FACES).filter(isReaction);
