import { marioRun } from '../../../../shared/games/mario-run/game.js';
import { unpackKeys } from '../../../../shared/games/mario-run/keys.js';

export const START = 1_800_000_000_000;

/** The game on a clock of the test's own, woken as a room would wake it. */
export class Table {
  now = START;
  log = [];
  events = [];

  constructor(options = {}) {
    this.#store({ state: marioRun.setup(marioRun.options.parse(options), { now: START }) });
  }

  get state() {
    return this.log.at(-1);
  }

  waitUntil(time) {
    for (let due; (due = marioRun.wakeAt(this.state)) !== null && due <= time;) {
      this.#store(marioRun.wake(this.state, due));
      if ((marioRun.wakeAt(this.state) ?? Infinity) <= due) throw new Error('A wake stood still.');
    }
    this.now = time;
  }

  wait(ms) {
    this.waitUntil(this.now + ms);
  }

  act(action) {
    const outcome = marioRun.act(this.state, marioRun.action.parse(action), { now: this.now });
    if (!outcome.state) throw new Error(outcome.message);
    this.#store(outcome);
  }

  input(keys, more = {}) {
    this.act({ type: 'input', ...unpackKeys(keys), ...more });
  }

  #store({ state, events = [] }) {
    this.log.push(state);
    this.events.push(...events);
  }
}
