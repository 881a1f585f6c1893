import { copyJson, throughJson } from '../../shared/patch/copy.js';
import { isSame } from '../../shared/patch/plain.js';
import type { ActRequest } from '../../shared/protocol/index.js';
import type { ActionWatcher } from './action-line.js';
import { hasCode } from './failures.js';
import type { Sight, Step } from './feed.js';
import type { Predictor } from './predictor.js';

/** An action that the room's state is known not to hold yet. */
interface Guess {
  request: ActRequest;
  now: number;
  /**
   * The update of a `sent` action will name it. That of a `lost` one may not, since its connection
   * or its write has failed. One that was `turned-back` is not stored, and will be sent again.
   */
  stage: 'unsent' | 'sent' | 'turned-back' | 'lost';
}

/**
 * Plays a handle's unanswered actions on its room's state. Once the state may hold an action, that
 * is played no more: it is better missed for a moment than shown twice.
 */
export class Prediction implements ActionWatcher {
  #predictor: Predictor | undefined;
  #guesses: Guess[] = [];
  /** The first `count` guesses, played on `base`. A program gets only the copy in `#shown`. */
  #played: { base: unknown; count: number; state: unknown } | null = null;
  #shown: unknown;

  /** `onChange` is for the changes that the room's feed does not tell of. */
  constructor(
    private readonly room: { readonly sight: Sight; now(): number },
    private readonly onChange: () => void,
  ) {}

  get state(): unknown {
    const { room, seat } = this.room.sight;
    const mayAct = room.open || (seat !== null && !room.seats[seat]?.left);
    if (this.#guesses.length === 0 || !mayAct || room.status !== 'playing') return room.state;

    const base = room.state;
    const played = this.#played?.base === base ? this.#played : null;
    if (played?.count === this.#guesses.length) return this.#shown;
    const state = this.#guesses
      .slice(played?.count)
      .reduce((before, guess) => this.#play(before, guess, seat), played ? played.state : base);
    this.#played = { base, count: this.#guesses.length, state };
    if (isSame(state, base)) this.#shown = base;
    else if (!isSame(state, this.#shown)) this.#shown = copyJson(state);
    return this.#shown;
  }

  /** It holds for the actions from now on. */
  use(predictor: Predictor): void {
    this.#predictor = predictor;
  }

  made(request: ActRequest): void {
    if (!this.#predictor) return;
    this.#tellOf(() => this.#guesses.push({ request, now: this.room.now(), stage: 'unsent' }));
  }

  sent(request: ActRequest): void {
    const guess = this.#guesses.find((guess) => guess.request === request);
    if (guess && guess.stage !== 'lost') guess.stage = 'sent';
  }

  failed(request: ActRequest, error: unknown): void {
    const index = this.#guesses.findIndex((guess) => guess.request === request);
    const guess = this.#guesses[index];
    if (guess?.stage !== 'sent') return;
    if (hasCode(error, 'UNAVAILABLE')) guess.stage = 'lost';
    else {
      // Those behind it follow it, and so are not stored either.
      for (const next of this.#guesses.slice(index))
        if (next.stage === 'sent') next.stage = 'turned-back';
    }
  }

  answered(request: ActRequest): void {
    if (!this.#guesses.some((guess) => guess.request === request)) return;
    this.#tellOf(() => this.#drop((guess) => guess.request === request));
  }

  /** Call it before the room shows the step. */
  hear(step: Step): void {
    this.#drop(({ request, stage }) => {
      if (step === 'unknown') return stage !== 'unsent';
      if (step.id === request.id) return true;
      if (step.id === undefined && stage === 'lost') return true;
      // It is bound to be refused as stale.
      const passed = request.after !== undefined && step.seq > request.after;
      return passed && !isSame(step.state, this.room.sight.room.state);
    });
  }

  end(): void {
    this.#predictor = undefined;
    this.#drop(() => true);
  }

  #drop(isOver: (guess: Guess) => boolean): void {
    this.#guesses = this.#guesses.filter((guess) => !isOver(guess));
    this.#played = null;
    if (this.#guesses.length === 0) this.#shown = undefined;
  }

  #tellOf(change: () => unknown): void {
    const before = this.state;
    change();
    if (this.state !== before) this.onChange();
  }

  #play(state: unknown, { request, now }: Guess, seat: number | null): unknown {
    try {
      const next = this.#predictor?.(copyJson(state), copyJson(request.action), { seat, now });
      return next === undefined ? state : throughJson(next);
    } catch {
      // The server's answer says what is wrong with the action.
      return state;
    }
  }
}
