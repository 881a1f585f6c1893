import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { isOver, type Run } from '../../../../shared/games/mario-run/run.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Icon, showError, TaskButton } from '../../kit/index.js';
import { describeMario } from '../mario/names.js';
import { Score, Scoreboard } from '../mario/scoreboard.js';
import { Controls } from './controls.js';
import { Ending } from './ending.js';
import { giveFeedback } from './feedback.js';
import type { Frame } from './film.js';
import { LiveRun } from './live-run.js';
import { recordFor } from './record.js';
import { ReplayBar, TICKS_PER_STEP } from './replay-bar.js';
import type { Replay } from './replay.js';
import { Stage } from './stage.js';
import './view.css';

const ANNOUNCED_EVERY_TILES = 100;

/** The tick of a pause is played first, but the player should see the pause at once. */
const looksPaused = (run: Run): boolean => !isOver(run) && run.tick + 1 >= run.pausesAt;

/** Words and numbers need not be drawn again for every frame. */
const gist = (run: Run): string =>
  looksPaused(run) || isOver(run)
    ? `${run.tick} ${isOver(run)}`
    : `~${Math.ceil(run.tick / TICKS_PER_STEP)}`;

export function RunView({ room }: ViewProps<MarioRun>): VNode {
  const live = useMemo(() => new LiveRun(room, showError), [room]);
  useLayoutEffect(() => room.onChange(() => live.update()), [live]);
  const [{ replay }, setReplay] = useState<{ replay?: Replay }>({});
  const [shown, setShown] = useState(room.state);
  const record = useMemo(() => (isOver(room.state) ? null : recordFor(room.options.seed)), [room]);

  const finished = room.status === 'finished';
  const runner = room.seat !== null && room.status === 'playing';
  const paused = room.status === 'playing' && looksPaused(shown);
  const milestone = shown.distance - (shown.distance % ANNOUNCED_EVERY_TILES);
  useEffect(() => {
    if (milestone > 0 && !finished) announce(`${milestone} metres.`);
  }, [milestone]);

  function onFrame(frame: Frame): void {
    giveFeedback(frame);
    if (gist(frame.run) !== gist(shown)) setShown(frame.run);
  }

  return (
    <div class="card run" data-tick={shown.tick} data-x={shown.x} data-y={shown.y}>
      <div class="run-top">
        <Scoreboard mario={shown.mario}>
          <Score label="Distance">{shown.distance} m</Score>
        </Scoreboard>
        {runner && (
          <button
            type="button"
            class="button small square"
            aria-label={live.playing ? 'Pause' : 'Play'}
            onClick={() => live.toggle()}
          >
            <Icon name={live.playing ? 'pause' : 'play'} />
          </button>
        )}
      </div>
      <Stage
        reel={replay ?? live}
        label={`${describeMario(shown.mario)}, ${shown.distance} metres along the course`}
        record={record}
        onFrame={onFrame}
      >
        {paused && <Pause room={room} started={shown.tick > 0} />}
        {finished && isOver(shown) && <Ending room={room} fresh={!replay} />}
      </Stage>
      {runner && <Controls live={live} />}
      {finished && <ReplayBar room={room} onUse={(replay) => setReplay({ replay })} />}
    </div>
  );
}

function Pause({ room, started }: ViewProps<MarioRun> & { started: boolean }): VNode {
  const runner = room.seat !== null;
  const title = started ? 'Paused' : 'Ready';
  const advice = started ? 'Move to carry on.' : 'Move to start the run.';
  const hint = runner ? advice : 'Waiting for the runner.';
  useEffect(() => announce(`${title}. ${hint}`), []);
  return (
    <div class="card run-notice">
      <h2>{title}</h2>
      <p class="small muted">{hint}</p>
      {runner && (
        <TaskButton class="small" task={() => room.act({ type: 'quit' })}>
          Quit
        </TaskButton>
      )}
    </div>
  );
}
