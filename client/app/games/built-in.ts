import type { GamePage } from '../kit/game-page.js';
import { kalahPage } from './kalah/page.js';
import { marioRacePage } from './mario-race/page.js';
import { marioRunPage } from './mario-run/page.js';
import { marioPage } from './mario/page.js';
import { orchardPage } from './orchard/page.js';

/** The games that have a page of their own, in the lobby's order. Any other gets the playground. */
export const gamePages: GamePage[] = [
  kalahPage,
  marioPage,
  marioRunPage,
  marioRacePage,
  orchardPage,
];
