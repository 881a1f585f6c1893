// What `parlour --game` loads: the rules, a computer player, and the folder with the view.
import { searchBot } from 'parlour/shared';
import { openColumns } from './board.js';
import { game } from './game.js';

export default game;

export const bot = searchBot(game, (state) => openColumns(state).map((column) => ({ column })));

export const page = new URL('./page/', import.meta.url);
