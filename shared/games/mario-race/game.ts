import { defineGame, Random, refuse, type Outcome, type Refusal } from '../../game/index.js';
import { packKeys } from '../mario-run/keys.js';
import { reactions } from '../reactions.js';
import { placesOf, winnersOf } from './places.js';
import { closesAt, courseOf, end, isOver, newRace, objectionTo, withRunner } from './race.js';
import type { Race } from './race.js';
import { isRunning, steer } from './runner.js';
import { actionSchema, optionsSchema } from './schemas.js';

type Result = Outcome<Race, never>;

export const marioRace = defineGame({
  id: 'mario-race',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  minSeats: () => 2,
  seats: () => 8,
  setup: ({ length, seed }, { seed: chance, players, now }) =>
    newRace(seed ?? new Random(chance).int(1, 99_999), length, players.length, now),

  act(race, input, { seat, now }): Result | Refusal {
    const runner = race.runners[seat];
    if (!runner) return refuse('ILLEGAL_ACTION', 'You are not in this race.');
    const objection = objectionTo(input.tick, runner, race, now);
    if (objection) return refuse('ILLEGAL_ACTION', objection);
    const steered = steer(runner, input.tick, packKeys(input), courseOf(race));
    return { state: withRunner(race, seat, steered, now) };
  },

  leave(race, { seat, now }): Result {
    const runner = race.runners[seat];
    if (!runner || !isRunning(runner)) return { state: race };
    return { state: withRunner(race, seat, { ...runner, held: 0, left: true }, now) };
  },

  wakeAt: (race) => (isOver(race) ? null : closesAt(race)),
  wake: (race, now): Result => ({ state: end(race, now) }),
  finished: isOver,
  result: ({ runners }) => ({ winners: winnersOf(runners), places: placesOf(runners) }),
});

export type MarioRace = typeof marioRace;
