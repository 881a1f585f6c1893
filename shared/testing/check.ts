import type { ActionOf, Game, HintWhileInferring, OptionsInputOf, ViewOf } from '../game/game.js';
import { assertGame } from '../game/inspect.js';
import { Random } from '../game/random.js';
import { check } from '../game/referee.js';
import { describeSchema, Inventor } from './inventor.js';
import type { Play } from './play.js';
import { playerCounts } from './players.js';
import { shrink } from './shrink.js';
import { Trial, type Move } from './trial.js';

/** A game that has no timer to move it on ends unfinished if no action is found, so it gets more. */
const TRIES_PER_STEP = { withTimer: 50, without: 400 };
const CHANCE_OF_TIMEOUT = 0.05;
const CHANCE_OF_PAUSE = 0.2;
const LONGEST_PAUSE_MS = 1000;
/** Each game has one of these: in a calm one people stay to the end, and a busy one empties. */
const CHANCES_OF_COMING_OR_GOING = [0.01, 0.05, 0.3];

type Propose<G extends Game> = (turn: {
  view: ViewOf<G>;
  seat: number;
  random: Random;
}) => ActionOf<G> | HintWhileInferring<G> | undefined;

export interface CheckOptions<G extends Game> {
  /** How many games to play. The default is 50. */
  games?: number;
  /** The most actions, waits, joins and leaves in one game. The default is 200. */
  steps?: number;
  /** Any text. The same seed plays the same games. */
  seed?: string;
  options?: OptionsInputOf<G>;
  /** How many start a game with `minSeats`. By default each number has its turn. */
  players?: number;
  /** With `false`, nobody joins or leaves, so that more games are played out. */
  comeAndGo?: boolean;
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
  const { games = 50, steps = 200, seed = '', comeAndGo = true, options, invariant } = settings;
  assertGame(game);
  const checked = check(game.options, options ?? {}, 'options');
  const counts = endsFirst(playerCounts(game, checked, settings.players), new Random(seed));
  if (![games, steps].every((count) => Number.isInteger(count) && count > 0)) {
    throw new RangeError('"games" and "steps" must be whole numbers from 1.');
  }
  const schema = describeSchema(game.action);
  const takesActions = !schema.not;
  const report = { games, finished: 0, accepted: 0, refused: 0, timers: 0 };
  let lastRefusal: string | null = null;
  let runsByItself = true;

  for (let n = 0; n < games; n++) {
    const players = game.minSeats && counts[n % counts.length];
    const trial = new Trial(game, { seed: `${seed}${n}`, options, players }, invariant);
    const random = new Random(`moves of ${seed}${n}`);
    const inventor = new Inventor(schema, random);
    const propose: Propose<Game> = settings.action ?? (({ view }) => inventor.invent(view));
    const unrest = game.minSeats && comeAndGo ? random.pick(CHANCES_OF_COMING_OR_GOING) : 0;
    const movesOn = (): boolean =>
      (unrest > 0 && random.float() < unrest && comeOrGo(game, trial, random)) ||
      takeStep(trial, takesActions ? propose : null, random, report) ||
      (unrest > 0 && comeOrGo(game, trial, random));
    try {
      for (let step = 0; !trial.play.finished && step < steps; step++) {
        if (!movesOn()) break;
      }
    } catch (error) {
      throw explain(game, trial, counts, error);
    }
    if (trial.play.finished) report.finished++;
    runsByItself &&= trial.play.seats === 0 && trial.play.finished;
    lastRefusal = trial.lastRefusal ?? lastRefusal;
  }

  const needsActions = (takesActions && !runsByItself) || report.timers === 0;
  if (report.accepted === 0 && needsActions) {
    const example = lastRefusal === null ? '' : ` The last it refused was ${lastRefusal}.`;
    throw new Error(
      `${game.id} accepted no action in ${games} games, so its rules went unchecked.${example} Give checkGame an "action" function that proposes legal ones.`,
    );
  }
  return report;
}

/** Faults gather at the fewest and the most, so even a short check tries those. */
function endsFirst([fewest, ...more]: [number, ...number[]], random: Random): number[] {
  return [fewest, ...more.slice(-1), ...random.shuffle(more.slice(0, -1))];
}

/** Has someone join, come back or leave. False if the game lets nobody. */
function comeOrGo(game: Game, trial: Trial<Game>, random: Random): boolean {
  const { seats, seated, finished } = trial.play;
  const gone = [...Array<unknown>(seats).keys()].filter((seat) => !seated.includes(seat));
  const moves: Move<Game>[] = [];
  if (game.join) moves.push({ join: 'newcomer' });
  if (game.join && gone.length > 0) moves.push({ join: random.pick(gone) });
  // Twice, or a room would seldom be far from full.
  if (game.leave && seated.length > 0) {
    moves.push({ leave: random.pick(seated) }, { leave: random.pick(seated) });
  }
  return !finished && random.shuffle(moves).some((move) => trial.make(move));
}

/** False if neither an action nor a timer moves the game on. */
function takeStep(
  trial: Trial<Game>,
  propose: Propose<Game> | null,
  random: Random,
  report: CheckReport,
): boolean {
  const { play } = trial;
  const timesOut = play.wakeAt !== null && random.float() < CHANCE_OF_TIMEOUT;
  // A game with no seats is played from seat 0.
  const actors = play.seats === 0 ? [0] : play.seated;
  if (propose && !timesOut && actors.length > 0) {
    if (random.float() < CHANCE_OF_PAUSE) trial.make({ wait: random.int(1, LONGEST_PAUSE_MS) });
    const mostTries = play.wakeAt === null ? TRIES_PER_STEP.without : TRIES_PER_STEP.withTimer;
    for (let tries = 0; tries < mostTries && !play.finished; tries++) {
      const seat = random.pick(actors);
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

/** Tells of the fault with as few players and moves as still show it. */
function explain<G extends Game>(
  game: G,
  trial: Trial<G>,
  counts: number[],
  thrown: unknown,
): Error {
  const fails = (moves: Move<G>[], players?: number): boolean => {
    const { error } = trial.replay(moves, players);
    return error !== undefined && kindOf(error) === kindOf(thrown);
  };
  const started = trial.start.players;
  const smaller = counts.filter((count) => count < (started ?? 0)).sort((a, b) => a - b);
  const players = smaller.find((count) => fails(trial.moves, count)) ?? started;
  const moves = shrink(trial.moves, (fewer) => fails(fewer, players));
  const replayed = trial.replay(moves, players);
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
