import type { ActionOf, Game, HintWhileInferring, OptionsInputOf, ViewOf } from '../game/game.js';
import { assertGame } from '../game/inspect.js';
import { Random } from '../game/random.js';
import { check } from '../game/referee.js';
import { describeSchema, Inventor } from './inventor.js';
import type { Play } from './play.js';
import { shrink } from './shrink.js';
import { Trial } from './trial.js';

const TRIES_PER_STEP = 50;
const CHANCE_OF_TIMEOUT = 0.05;
const CHANCE_OF_PAUSE = 0.2;
const LONGEST_PAUSE_MS = 1000;

type Propose<G extends Game> = (turn: {
  view: ViewOf<G>;
  seat: number;
  random: Random;
}) => ActionOf<G> | HintWhileInferring<G> | undefined;

export interface CheckOptions<G extends Game> {
  /** How many games to play. The default is 50. */
  games?: number;
  /** The most actions and waits in one game. The default is 200. */
  steps?: number;
  /** Any text. The same seed plays the same games. */
  seed?: string;
  options?: OptionsInputOf<G>;
  /** Proposes an action for a seat, or nothing. By default they are made up from the schema. */
  action?: Propose<G>;
  /** Runs after every step. Throw to fail the check. */
  invariant?: (play: Play<G>) => void;
}

export interface CheckReport {
  games: number;
  /** The games that reached their end. */
  finished: number;
  accepted: number;
  refused: number;
  /** How often the clock was moved to a timer. */
  timers: number;
}

/** Plays seeded random games. At the first fault it throws, with a short script that shows it. */
export function checkGame<G extends Game>(game: G, settings: CheckOptions<G> = {}): CheckReport {
  const { games = 50, steps = 200, seed = '', options, invariant } = settings;
  assertGame(game);
  check(game.options, options ?? {}, 'options');
  if (![games, steps].every((count) => Number.isInteger(count) && count > 0)) {
    throw new RangeError('"games" and "steps" must be whole numbers from 1.');
  }
  const schema = describeSchema(game.action);
  const takesActions = !schema.not;
  const report = { games, finished: 0, accepted: 0, refused: 0, timers: 0 };
  let lastRefusal: string | null = null;

  for (let n = 0; n < games; n++) {
    const trial = new Trial(game, { seed: `${seed}${n}`, options }, invariant);
    const random = new Random(`moves of ${seed}${n}`);
    const inventor = new Inventor(schema, random);
    const propose: Propose<Game> = settings.action ?? (({ view }) => inventor.invent(view));
    try {
      for (let step = 0; !trial.play.finished && step < steps; step++) {
        if (!takeStep(trial, takesActions ? propose : null, random, report)) break;
      }
    } catch (error) {
      throw explain(game, trial, error);
    }
    if (trial.play.finished) report.finished++;
    lastRefusal = trial.lastRefusal ?? lastRefusal;
  }

  if (report.accepted === 0 && (takesActions || report.timers === 0)) {
    const example = lastRefusal === null ? '' : ` The last it refused was ${lastRefusal}.`;
    throw new Error(
      `${game.id} accepted no action in ${games} games, so its rules went unchecked.${example} Give checkGame an "action" function that proposes legal ones.`,
    );
  }
  return report;
}

/** False once nothing moves the game on. */
function takeStep(
  trial: Trial<Game>,
  propose: Propose<Game> | null,
  random: Random,
  report: CheckReport,
): boolean {
  const { play } = trial;
  const timesOut = play.wakeAt !== null && random.float() < CHANCE_OF_TIMEOUT;
  if (propose && !timesOut) {
    if (random.float() < CHANCE_OF_PAUSE) trial.make({ wait: random.int(1, LONGEST_PAUSE_MS) });
    for (let tries = 0; tries < TRIES_PER_STEP && !play.finished; tries++) {
      const seat = random.int(0, Math.max(play.seats - 1, 0));
      const action = propose({ view: play.view(seat), seat, random });
      if (action === undefined) continue;
      const accepted = trial.make({ seat, action });
      report[accepted ? 'accepted' : 'refused']++;
      if (accepted) return true;
    }
  }
  if (play.wakeAt === null) return false;
  report.timers++;
  return trial.make({ wait: 'timer' });
}

function explain<G extends Game>(game: G, trial: Trial<G>, thrown: unknown): Error {
  const moves = shrink(trial.moves, (fewer) => {
    const { error } = trial.replay(fewer);
    return error !== undefined && kindOf(error) === kindOf(thrown);
  });
  const replayed = trial.replay(moves);
  // A failure of `setup` needs no moves, and one that hangs on outside state may not come again.
  const { script, error: cause } =
    replayed.error === undefined ? { script: trial.script, error: thrown } : replayed;
  const lines = script.map((line) => `  ${line}`).join('\n');
  return new Error(`${game.id} fails its check. ${messageOf(cause)}\n\n${lines}\n`, { cause });
}

const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** A shorter game fails with other numbers and names in its message. */
const kindOf = (error: unknown): string => messageOf(error).replace(/:.*|-?\d+/gs, '');
