import { Dice } from '../../../shared/mario-run/dice.js';
import { KEY } from '../../../shared/mario-run/keys.js';
import { advance, newRun } from '../../../shared/mario-run/run.js';
import { planRun } from '../../support/runner.js';

/** Every state of a long clean run with the trigger held, and then of a clumsy one, as text. */
export function trace(seed) {
  let run = { ...newRun('reanimation', seed, 0), pausesAt: Infinity };
  const dice = new Dice(seed);
  const clean = planRun(run, 600).map(({ keys }) => keys | KEY.shoot);
  const clumsy = Array.from({ length: 600 }, () => dice.roll(0, 7) * 2);
  return [...clean, ...clumsy].map((keys) => {
    const played = advance({ ...run, queue: [[run.tick, keys]] }, run.tick + 6);
    run = played.run;
    return JSON.stringify(played);
  });
}
