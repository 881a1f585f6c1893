import { Dice } from '../../../../shared/games/mario-run/dice.js';
import { KEY } from '../../../../shared/games/mario-run/keys.js';
import { advance, newRun } from '../../../../shared/games/mario-run/run.js';
import { find } from '../../../../shared/games/mario/rules.js';
import { planRun } from '../../../support/runner.js';

/** The states of a run that starts well and goes on clumsily with gifts of flowers, as text. */
export function trace(seed) {
  let run = { ...newRun('reanimation', seed, 0), pausesAt: Infinity };
  const dice = new Dice(seed);
  const clean = planRun(run, 600).map(({ keys }) => keys);
  const clumsy = Array.from(
    { length: 600 },
    () => KEY.right | (dice.chance(40) ? KEY.jump : 0) | (dice.chance(20) ? KEY.shoot : 0),
  );
  return [...clean, ...clumsy].map((keys, n) => {
    if (n >= clean.length && n % 60 === 0) {
      run = { ...run, mario: find(run.mario, n % 120 ? 'fire-flower' : 'ice-flower', 0).state };
    }
    const played = advance({ ...run, queue: [[run.tick, keys]] }, run.tick + 6);
    run = played.run;
    return JSON.stringify(played);
  });
}
