import type { GamePage } from '../kit/game-page.js';
import { gamePages } from '../games/built-in.js';
import { playgroundPage } from '../playground/page.js';

const pages = new Map(gamePages.map((page) => [page.id, page]));

export function pageOf(game: string): GamePage {
  const page = pages.get(game) ?? playgroundPage(game);
  pages.set(game, page);
  return page;
}

const place = ({ id }: GamePage): number => gamePages.findIndex((page) => page.id === id);

/** The first of our games, and any of the host's own, get the lobby's full width. */
export const isHeadliner = (page: GamePage): boolean => place(page) <= 0;

/** In the lobby's order. The host's own games come first, as they are what the server is for. */
export function pagesOf(games: string[]): GamePage[] {
  return games.map(pageOf).sort((a, b) => place(a) - place(b));
}
