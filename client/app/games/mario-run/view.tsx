import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { isOver, type Run } from '../../../../shared/games/mario-run/run.js';
import type { LiveRoom } from '../../../sdk/index.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Icon, Link, roomPath, showError } from '../../kit/index.js';
import { describeMario } from '../mario/names.js';
import { Score, Scoreboard } from '../mario/scoreboard.js';
import { Controls, MOVES, type Hint } from './controls.js';
import { useDare } from './dare.js';
import type { Ghost } from './draw/ghosts.js';
import { Ending } from './ending.js';
import { giveFeedback } from './feedback.js';
import type { Frame } from './film.js';
import { GhostRun } from './ghost.js';
import { LiveRun, type Phase } from './live-run.js';
import { Pause } from './pause.js';
import { recordFor } from './record.js';
import { ReplayBar, TICKS_PER_STEP } from './replay-bar.js';
import { Replay } from './replay.js';
import { Stage } from './stage.js';
import { Tape } from './tape.js';
import { ghostOf } from './words.js';
import './view.css';

const ANNOUNCED_EVERY_TILES = 100;

const HINTS: Record<'running' | 'over', Hint[]> = {
  running: [...MOVES, ['pause', 'Esc', 'P']],
  over: [['run this course again', 'Enter']],
};

interface Shown {
  run: Run;
  phase: Phase;
}

/** Words and numbers need not be drawn again for every frame. */
const gist = ({ run, phase }: Shown): string =>
  phase === 'moving' && !isOver(run)
    ? `~${Math.ceil(run.tick / TICKS_PER_STEP)}`
    : `${run.tick} ${isOver(run)} ${phase}`;

export function RunView({ room }: ViewProps<MarioRun>): VNode {
  const live = useMemo(() => new LiveRun(room, showError), [room]);
  useLayoutEffect(() => room.onChange(() => live.update()), [live]);
  const [shown, setShown] = useState<Shown>({ run: room.state, phase: live.phase });
  const { run, phase } = shown;

  const finished = room.status === 'finished';
  const runner = room.seat !== null && room.status === 'playing';
  const { replay, replaying, showReplay } = useReplay(room);
  // The pad stays under thumbs that are still busy, or they would land on what took its place.
  const ranHere = useRef(false);
  ranHere.current ||= runner;
  const hasControls = runner || (ranHere.current && !replaying && isOver(room.state));

  const dare = useDare(room);
  const rival = dare && 'rival' in dare ? dare.rival : null;
  const ghostsAt = useGhosts(rival);
  const ownRecord = useMemo(() => (runner ? recordFor(room.options.seed) : null), [room]);

  const milestone = run.distance - (run.distance % ANNOUNCED_EVERY_TILES);
  useEffect(() => {
    if (milestone > 0 && !finished) announce(`${milestone} metres.`);
  }, [milestone]);

  function onFrame(frame: Frame): void {
    giveFeedback(frame);
    const now: Shown = { run: frame.run, phase: replaying ? 'moving' : live.phase };
    if (gist(now) !== gist(shown)) setShown(now);
  }

  function replayFromStart(): void {
    replay?.seek(0);
    replay?.toggle();
    showReplay();
  }

  const playing = live.playing && phase !== 'cut off';
  const { next } = room.snapshot;
  return (
    <div class="card run" data-tick={run.tick} data-x={run.x} data-y={run.y}>
      <div class="run-top">
        <Scoreboard mario={run.mario}>
          <Score label="Distance">{run.distance} m</Score>
        </Scoreboard>
        {runner && (
          <button
            type="button"
            class="button square"
            aria-label={playing ? 'Pause' : 'Play'}
            onClick={() => live.toggle()}
          >
            <Icon name={playing ? 'pause' : 'play'} />
          </button>
        )}
        {next && (
          <Link class="button run-next" to={roomPath(next) + location.search}>
            {room.seat === null ? 'Watch the next run' : 'Go to the next run'}
          </Link>
        )}
      </div>
      <Stage
        reel={replay && replaying ? replay : live}
        label={`${describeMario(run.mario)}, ${run.distance} metres along the course`}
        record={rival?.state.distance ?? ownRecord}
        ghostsAt={ghostsAt}
        onFrame={onFrame}
      >
        {room.status === 'playing' &&
          phase !== 'moving' &&
          (!isOver(run) || phase === 'cut off') && (
            <Pause room={room} phase={phase} started={run.tick > 0} dare={dare} />
          )}
        {finished && isOver(run) && (
          <Ending room={room} dare={dare} fresh={!replaying} onReplay={replayFromStart} />
        )}
      </Stage>
      {hasControls && (
        <Controls live={live} over={finished} hints={finished ? HINTS.over : HINTS.running} />
      )}
      {replay && !hasControls && <ReplayBar replay={replay} onUse={showReplay} />}
    </div>
  );
}

interface Replaying {
  /** There is one once the run is finished. */
  replay: Replay | null;
  /** Whether it has taken the stage. */
  replaying: boolean;
  showReplay: () => void;
}

function useReplay(room: LiveRoom<MarioRun>): Replaying {
  const [, countPage] = useReducer<number, null>((pages) => pages + 1, 0);
  const [uses, countUse] = useReducer<number, null>((count) => count + 1, 0);
  const finished = room.status === 'finished';
  const replay = useMemo(() => {
    if (!finished) return null;
    const tape = new Tape(room, { onPage: () => countPage(null), onError: showError });
    tape.windTo(0);
    return new Replay(tape);
  }, [room, finished]);
  return { replay, replaying: uses > 0, showReplay: () => countUse(null) };
}

function useGhosts(rival: LiveRoom<MarioRun> | null): (tick: number) => Ghost[] {
  return useMemo(() => {
    if (!rival) return () => [];
    const ghost = new GhostRun(new Tape(rival, { onError: showError }));
    const name = ghostOf(rival);
    return (tick: number) => {
      const pose = ghost.poseAt(tick);
      return pose ? [{ ...pose, name }] : [];
    };
  }, [rival]);
}
