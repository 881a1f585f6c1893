export { checkGame, type CheckOptions, type CheckReport } from './check.js';
export { startGame, type Play, type StartOptions } from './play.js';
