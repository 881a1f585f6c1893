export { z } from 'zod';
export { flagFallsAt, newClock, pressClock, stopClock, timeLeft, type Clock } from './clock.js';
export { ParlourError, type ErrorCode } from './errors.js';
export { defineGame, refuse, type Bot, type Game, type Outcome, type Refusal } from './game.js';
export type { ActionOf, EventOf, OptionsOf, StateOf, ViewOf } from './game.js';
export type { ClientEvents, Presence, Room, ServerEvents, Update } from './protocol.js';
export { Random } from './random.js';

export { kalah } from './kalah/game.js';
export { mario } from './mario/game.js';
export { orchard } from './orchard/game.js';
export { Plant } from './orchard/plant.js';
export { Tree } from './orchard/tree.js';
export { marioRun } from './mario-run/game.js';
