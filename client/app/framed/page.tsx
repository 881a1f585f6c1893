import type { VNode } from 'preact';
import type { GamePage } from '../kit/game-page.js';
import { infoOf } from '../kit/server-info.js';
import { playgroundPage } from '../playground/page.js';
import { Lazy } from '../frame/lazy.js';
import { isReplaying } from '../kit/replaying.js';

/** The page of a game that brings a view of its own, in a folder that the server offers. */
export function framedPage(game: string): GamePage {
  return {
    ...playgroundPage(game),
    blurb: blurbOf(game),
    Start: (): VNode => (
      <Lazy load={async () => (await import('../forms/start.js')).PlayersStart} props={{ game }} />
    ),
    rules: () => [],
    summary: ({ status }) => ({ waiting: 'Not started', playing: 'In play', finished: '' })[status],
    isReplaying,
    onCancel: undefined,
    loadPredict: async () => (await import('./view.js')).loadPredict(game),
    async loadView() {
      const { View, loadPredict } = await import('./view.js');
      // The lobby calls this ahead of a game, which is the time to fetch the author's code too.
      void loadPredict(game);
      return View;
    },
  };
}

function blurbOf(game: string): string {
  const { hosted, page, bots } = infoOf(game) ?? {};
  if (hosted) return 'Gather your friends with a link or a code.';
  if (page?.solo) return 'Take a seat, and begin at once.';
  return bots ? 'Take on a friend, or the computer.' : 'Take a seat, and send a friend a link.';
}
