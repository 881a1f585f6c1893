// All that a game's rules may use. The built-in games get it from here, as others do from the package.
export { z } from 'zod';
export { ParlourError, type ErrorCode } from '../protocol/errors.js';
export {
  flagFallsAt,
  newClock,
  pressClock,
  stopClock,
  timeLeft,
  type Clock,
  type TimeControl,
} from './clock.js';
export { defineGame, refuse, type Bot, type Game, type Outcome, type Refusal } from './game.js';
export type {
  ActionOf,
  BotLevel,
  EventOf,
  GameResult,
  OptionsOf,
  SetupContext,
  SignalOf,
  StateOf,
  ViewOf,
} from './game.js';
export { Random } from './random.js';
