import type { VNode } from 'preact';
import type { GamePage } from '../kit/game-page.js';
import { infoOf } from '../kit/server-info.js';
import { playgroundPage } from '../playground/page.js';
import { Lazy } from '../frame/lazy.js';
import { replaying } from './replaying.js';

/** The page of a game that brings a view of its own, in a folder that the server offers. */
export function framedPage(game: string): GamePage {
  return {
    ...playgroundPage(game),
    blurb: infoOf(game)?.hosted
      ? 'Gather your friends with a link or a code.'
      : 'Take a seat, and send a friend the link.',
    Start: (): VNode => (
      <Lazy load={async () => (await import('../forms/start.js')).PlayersStart} props={{ game }} />
    ),
    rules: () => [],
    summary: ({ status }) => ({ waiting: 'Not started', playing: 'In play', finished: '' })[status],
    isReplaying: () => replaying.value,
    onCancel: undefined,
    loadPredict: async () => (await import('./view.js')).loadPredict(game),
    loadView: async () => (await import('./view.js')).View,
  };
}
