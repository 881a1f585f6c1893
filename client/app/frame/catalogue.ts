import type { GamePage } from '../kit/game-page.js';
import { framedPage } from '../framed/page.js';
import { gamePages } from '../games/built-in.js';
import { infoOf } from '../kit/server-info.js';
import { playgroundPage } from '../playground/page.js';

const made = new Map<string, GamePage>();

export const builtInPage = (game: string): GamePage | undefined =>
  gamePages.find(({ id }) => id === game);

/** It stays the same object for as long as it would look the same. */
export function pageOf(game: string): GamePage {
  const { page, title, hosted, bots } = infoOf(game) ?? {};
  const framed = page !== undefined && !new URLSearchParams(location.search).has('playground');
  const key = JSON.stringify([game, framed, title, hosted, bots, page?.solo]);
  const found =
    made.get(key) ?? (framed ? framedPage(game) : (builtInPage(game) ?? playgroundPage(game)));
  made.set(key, found);
  return found;
}

const place = ({ id }: GamePage): number => gamePages.findIndex((page) => page.id === id);

/** The first of our games, and any of the host's own, get the lobby's full width. */
export const isHeadliner = (page: GamePage): boolean => place(page) <= 0;

/** In the lobby's order. The host's own games come first, as they are what the server is for. */
export function pagesOf(games: string[]): GamePage[] {
  return games.map(pageOf).sort((a, b) => place(a) - place(b));
}
