import { courseOf } from '../../shared/games/mario-race/race.js';
import { newRunner, runOf } from '../../shared/games/mario-race/runner.js';
import { unpackKeys } from '../../shared/games/mario-run/keys.js';
import { planRun } from './runner.js';

export const input = (tick, keys) => ({ type: 'input', tick, ...unpackKeys(keys) });

/** The inputs of a clean run over a race's finish line, one for every six ticks. */
export function planRace(race) {
  const course = courseOf(race);
  const plan = planRun(runOf(newRunner(course), course), race.length, 0, course);
  return [...plan, { tick: plan.at(-1).tick + 6, keys: 0 }].map(({ tick, keys }) =>
    input(tick, keys),
  );
}
