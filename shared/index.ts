export { z } from 'zod';
export { flagFallsAt, newClock, pressClock, stopClock, timeLeft, type Clock } from './clock.js';
export { ParlourError, type ErrorCode } from './errors.js';
export { defineGame, refuse, type Bot, type Game, type Outcome, type Refusal } from './game.js';
export type { ClientEvents, Presence, Room, ServerEvents, Update } from './protocol.js';

export { kalah } from './kalah/game.js';
