import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import type { ViewProps } from '../../kit/game-page.js';
import { Icon, Stepper, useRoomLog } from '../../kit/index.js';
import { Replay } from './replay.js';

export const TICKS_PER_STEP = 6;

interface ReplayBarProps extends ViewProps<MarioRun> {
  /** The tick on the stage. */
  tick: number;
  /** Puts the replay on the stage, or says that it has changed. */
  onUse: (replay: Replay) => void;
}

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function ReplayBar({ room, tick, onUse }: ReplayBarProps): VNode {
  const log = useRoomLog(room);
  const loaded = log.at(-1)?.status === 'finished';
  const replay = useMemo(() => {
    const [first, ...rest] = log.map(({ state }) => state);
    return first && loaded ? new Replay([first, ...rest]) : null;
  }, [loaded]);
  if (!replay) return <p class="run-replay small muted">Loading the replay…</p>;

  const toggle = (): void => {
    replay.toggle();
    onUse(replay);
  };
  const seek = (step: number): void => {
    replay.seek(step * TICKS_PER_STEP);
    onUse(replay);
  };
  return (
    <div class="run-replay">
      <button type="button" class="button small" onClick={toggle}>
        <Icon name={replay.playing ? 'pause' : 'play'} /> {replay.playing ? 'Pause' : 'Replay'}
      </button>
      <span class="small">
        {clock(tick)} / {clock(replay.lastTick)}
      </span>
      <Stepper
        label="Time"
        value={Math.ceil(tick / TICKS_PER_STEP)}
        max={Math.ceil(replay.lastTick / TICKS_PER_STEP)}
        text={`${(tick / TICKS_PER_SECOND).toFixed(1)} seconds`}
        onChange={seek}
      />
    </div>
  );
}
