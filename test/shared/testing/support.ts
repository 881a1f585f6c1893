import { expect } from 'vitest';
import { checkGame, startGame } from '../../../shared/testing/index.js';

export const refusal = (code) => expect.objectContaining({ name: 'ParlourError', code });

export function failureOf(game, settings) {
  try {
    checkGame(game, settings);
  } catch (error) {
    const [message, script] = error.message.split('\n\n');
    return { message, script, moves: script?.trim().split('\n').slice(1) };
  }
  throw new Error('The check passed.');
}

/** As if an author had pasted it into a test. */
export const runScript = (script, game) =>
  new Function('startGame', 'game', script)(startGame, game);
