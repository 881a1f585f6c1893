import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import type { ViewProps } from '../../kit/game-page.js';
import { Icon, showError, Stepper } from '../../kit/index.js';
import { Replay } from './replay.js';
import { Tape } from './tape.js';

export const TICKS_PER_STEP = 6;

interface ReplayBarProps extends ViewProps<MarioRun> {
  /** Puts the replay on the stage, or says that it has changed. */
  onUse: (replay: Replay) => void;
}

function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function ReplayBar({ room, onUse }: ReplayBarProps): VNode {
  const [, countPages] = useState(0);
  const replay = useMemo(() => {
    const onPage = (): void => countPages((count) => count + 1);
    const tape = new Tape(room, { onPage, onError: showError });
    tape.windTo(0);
    return new Replay(tape);
  }, [room]);
  const { tick } = replay;
  const length = clock(replay.lastTick);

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
      {/* Its width is fixed, or the slider would move under the finger that drags it. */}
      <span class="small" style={{ minWidth: `${2 * length.length + 1}ch` }}>
        {replay.loading ? 'Loading…' : `${clock(tick)} / ${length}`}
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
