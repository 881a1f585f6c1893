import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { stopClock } from '../../../../../shared/game/clock.js';
import {
  legalPits,
  opponent,
  positionOf,
  type Side,
} from '../../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../../shared/games/kalah/game.js';
import type { KalahState } from '../../../../../shared/games/kalah/state.js';
import { LEVELS, Rematch, startRoom, Stepper, TaskButton } from '../../../kit/index.js';
import type { Mark } from '../board/board.js';
import { usePlayback } from '../board/playback.js';
import { showBoard } from '../in-sight.js';
import { MoveList } from '../move-list.js';
import type { Move } from '../moves.js';
import { Notice, Notices } from '../notices.js';
import type { GameProps } from '../play.js';
import { Table } from '../table.js';
import {
  castOf,
  count,
  moveInWords,
  nameOf,
  resultInWords,
  turnInWords,
  type Cast,
} from '../words.js';
import { useAnalysis } from './analyse.js';
import { Graph } from './graph.js';
import { judge, type Evaluation, type Verdict } from './judge.js';
import './review.css';

export interface ReviewProps extends GameProps {
  /** How many moves have been made on the board in view. */
  ply: number;
}

/** Shows the position before each move, so that the move and a better one can both be seen. */
export function Review({ room, moves, near, ply, onReview }: ReviewProps): VNode {
  const cast = castOf(room);
  const finished = room.status === 'finished';
  const states = [...moves.map(({ before }) => before), moves.at(-1)?.after ?? room.state];
  const state = states[ply] ?? room.state;
  const move = moves[ply];
  const { frame } = usePlayback(state, moves.slice(Math.max(0, ply - 1), ply));

  const mayAnalyse = finished || room.seats.some((seat) => seat?.bot);
  const { evaluations, trouble } = useAnalysis(mayAnalyse ? states : [], ply, room.connected);
  const verdicts = moves.map((each, n) => judge(each, evaluations[n], evaluations[n + 1]));
  const [evaluation, verdict] = [evaluations[ply], verdicts[ply]];
  const done = evaluations.filter(Boolean).length;
  const analysed = done === evaluations.length;
  const faults = verdicts.flatMap((each, at) => (each ? [at] : []));
  const nextFault = analysed ? (faults.find((at) => at > ply) ?? faults[0]) : undefined;

  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  // The board has its height once it has measured its space.
  useEffect(showBoard, []);

  const step = move ? `Move ${ply + 1} of ${moves.length}` : finished ? 'The end' : 'Now';
  const result = resultInWords(cast, room.state);
  const ending = finished ? `${result.title}. ${result.reason}` : turnInWords(cast, state.turn);
  const shown = move ? 'An earlier position.' : 'The latest position.';
  const yourTurn = room.status === 'playing' && room.state.turn === cast.you;
  const pastClock = move?.before.clock && stopClock(move.before.clock, move.before.movedAt);

  return (
    <>
      <Table
        room={room}
        state={state}
        frame={frame}
        near={near}
        active={move?.seat ?? null}
        clock={(finished && pastClock) || room.state.clock}
        marks={frame ? [] : marksFor(state.turn, move, evaluation, verdict)}
      />
      <div class="kalah-desk">
        <div class="kalah-steps card">
          <Notice text={yourTurn ? `${shown} It is your turn.` : shown}>
            <button
              type="button"
              class={`button small ${yourTurn ? 'primary' : ''}`}
              onClick={() => onReview(null)}
            >
              Back to the game
            </button>
          </Notice>
          <Stepper
            label="Move"
            value={ply}
            max={moves.length}
            text={step}
            onChange={onReview}
            keys
          />
          <div class="kalah-status">
            <h2 ref={heading} tabIndex={-1}>
              {step}
            </h2>
            {nextFault !== undefined && (
              <button type="button" class="button small" onClick={() => onReview(nextFault)}>
                Next mistake
              </button>
            )}
            <p class="kalah-comment small" aria-live="polite">
              {move ? moveInWords(cast, move) : ending}.{' '}
              {verdict && (
                <strong>
                  A {verdict.word}: pit {(evaluation?.best ?? 0) + 1} was better by{' '}
                  {evaluation?.exact ? '' : 'about '}
                  {verdict.cost}.{' '}
                </strong>
              )}
              {evaluation?.best !== undefined && (
                <span class="muted">{outlookInWords(cast, evaluation)}</span>
              )}
            </p>
          </div>
        </div>
        <Notices room={room}>
          {!analysed && trouble && <Notice text={trouble} />}
          <Rematch room={room} onlyIfAsked={room.seat !== null || !room.snapshot.next} />
        </Notices>
        <div class="kalah-panel card">
          <MoveList cast={cast} moves={moves} current={ply} remarks={verdicts} onPick={onReview} />
          {mayAnalyse && <PlayOn cast={cast} state={state} />}
        </div>
      </div>
      <div class="kalah-timeline card stack">
        {mayAnalyse ? (
          <>
            <Graph evaluations={evaluations} verdicts={verdicts} ply={ply} onPick={onReview} />
            {analysed ? (
              <Tally cast={cast} moves={moves} verdicts={verdicts} />
            ) : (
              <label class="row muted small">
                <progress value={done} max={states.length} />
                Analysing: {done} of {states.length} positions
              </label>
            )}
          </>
        ) : (
          <p class="muted small">The computer has its say once this game is over.</p>
        )}
      </div>
    </>
  );
}

function marksFor(side: Side, move?: Move, evaluation?: Evaluation, verdict?: Verdict): Mark[] {
  const marks: Mark[] = [];
  const best = evaluation?.best;
  if (best !== undefined) {
    marks.push({ side, pit: best, kind: 'best', label: verdict ? 'Better' : 'Best' });
  }
  if (move) {
    marks.push({ side, pit: move.pit, kind: verdict ? 'mistake' : 'played', label: 'Played' });
  }
  return marks;
}

function outlookInWords(cast: Cast, { margin, exact }: Evaluation): string {
  if (margin === 0) return exact ? 'Best play from here draws.' : 'The game looks level.';
  const [leader, by] = [nameOf(cast, margin > 0 ? 0 : 1), Math.abs(margin)];
  return exact
    ? `${leader} would win by ${by} with best play.`
    : `${leader} stood about ${by} ahead.`;
}

interface TallyProps {
  cast: Cast;
  moves: Move[];
  verdicts: (Verdict | undefined)[];
}

function Tally({ cast, moves, verdicts }: TallyProps): VNode {
  const made = (side: number, word: Verdict['word']): string =>
    count(
      moves.filter(({ seat }, at) => seat === side && verdicts[at]?.word === word).length,
      word,
    );
  return (
    <div class="kalah-tally row small">
      {cast.names.map((name, side) => (
        <p key={side} class="kalah-side" data-side={side}>
          {name}: {made(side, 'mistake')}, {made(side, 'blunder')}
        </p>
      ))}
    </div>
  );
}

/** A player keeps their side. Anybody else takes the side to move. */
function PlayOn({ cast, state }: { cast: Cast; state: KalahState }): VNode {
  const options = { position: positionOf(state), capture: state.capture };
  const computer = opponent(cast.you ?? state.turn);
  return (
    <fieldset class="field">
      <legend>Play the computer from here</legend>
      <div class="kalah-levels">
        {LEVELS.map(([level, label]) => (
          <TaskButton
            key={level}
            class="small"
            disabled={legalPits(state).length === 0}
            task={() =>
              startRoom<Kalah>({
                game: 'kalah',
                options,
                listed: false,
                bots: { [computer]: level },
              })
            }
          >
            {label}
          </TaskButton>
        ))}
      </div>
    </fieldset>
  );
}
