import type { VNode } from 'preact';
import { Lazy } from '../frame/lazy.js';
import type { GamePage } from '../kit/game-page.js';
import { infoOf } from '../kit/server-info.js';

/** The page of a game that has none of its own. */
export function playgroundPage(game: string): GamePage {
  return {
    id: game,
    title:
      infoOf(game)?.title ??
      game.replace(/[-_]+/g, ' ').replace(/^./, (first) => first.toUpperCase()),
    blurb: 'This server’s own game, in the playground: take any seat and see what it sees.',
    Art,
    Start: () => (
      <Lazy load={async () => (await import('../forms/start.js')).AuthorsStart} props={{ game }} />
    ),
    rules: () => [
      'The playground shows a game’s state as data.',
      'Each seat that you hold shows what that player may see, and a form to act as them.',
      'The last panel shows what a spectator sees, at any step of the game.',
    ],
    summary: ({ status, seq }) => (status === 'waiting' ? 'Not started' : `Step ${seq}`),
    keepsQuery: true,
    onCancel: async (roomId) => (await import('./view.js')).dismissStandIns(roomId),
    loadView: async () => (await import('./view.js')).View,
  };
}

function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180">
      <path d="M0 0h320v180H0z" fill="var(--baize)" />
      <g stroke="var(--baize-dark)" stroke-width="2" fill="var(--on-baize)">
        <rect x="88" y="42" width="64" height="92" rx="8" transform="rotate(-16 120 130)" />
        <rect x="112" y="42" width="64" height="92" rx="8" />
        <rect
          x="178"
          y="76"
          width="54"
          height="54"
          rx="12"
          fill="var(--brass)"
          transform="rotate(14 205 103)"
        />
      </g>
      <path d="M144 68l15 20-15 20-15-20z" fill="#a63a17" />
      <path
        d="M195 87h0M205 103h0M215 119h0"
        stroke="var(--on-brass)"
        stroke-width="10"
        stroke-linecap="round"
      />
    </svg>
  );
}
