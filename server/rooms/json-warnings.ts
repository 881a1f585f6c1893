import type { Game } from '../../shared/game/game.js';
import { forEachNonJson, type Path } from '../../shared/game/non-json.js';
import { isPlainJson } from '../../shared/patch/plain.js';
import type { Decision } from '../../shared/room/commands.js';
import type { Log } from '../app/log.js';

const PATHS_PER_GAME = 30;
const STEPS_PER_PATH = 12;
const FIELD_NAME = /^[a-z_$][\w$]{0,29}$/i;

/** Tells a game's author, once for each path, of what storing as JSON changes, such as a `Set`. */
export class JsonWarnings {
  readonly #warned = new Map<Game, Set<string>>();

  constructor(private readonly log: Pick<Log, 'warn'>) {}

  check({ room: { game }, step, operations }: Decision): void {
    if (!step) return;
    const { state, events } = step;
    // What has not changed was checked before.
    if (isPlainJson(events ?? null) && isPlainJson(operations ?? state)) return;
    const warned = this.#warned.get(game) ?? new Set();
    this.#warned.set(game, warned);
    // Players may choose keys, so there is no end to the paths.
    if (warned.size === PATHS_PER_GAME) return;
    forEachNonJson({ state, events }, (steps, problem) => {
      const path = generalise(steps);
      if (warned.has(path) || warned.size === PATHS_PER_GAME) return;
      warned.add(path);
      const last = warned.size === PATHS_PER_GAME ? '. No more are logged for this game' : '';
      this.log.warn(
        { game: game.id, path },
        `In ${game.id}, ${path} ${problem}, which does not survive being stored as JSON${last}`,
      );
    });
  }
}

/** Such as `state.hands.*.cards[]`: all indices count as one, and so do keys that look like data. */
function generalise(path: Path): string {
  const steps = path.slice(0, STEPS_PER_PATH).map((step) => {
    if (typeof step === 'number') return '[]';
    return FIELD_NAME.test(step) ? `.${step}` : '.*';
  });
  return steps.join('').slice(1) + (path.length > STEPS_PER_PATH ? '…' : '');
}
