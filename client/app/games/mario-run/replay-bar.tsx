import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import { Icon, Stepper } from '../../kit/index.js';
import type { Playhead } from './playhead.js';
import { clock } from './words.js';

export const TICKS_PER_STEP = 6;

interface ReplayBarProps {
  replay: Playhead;
  /** Puts the replay on the stage, or says that it has changed. */
  onUse: () => void;
}

export function ReplayBar({ replay, onUse }: ReplayBarProps): VNode {
  const { tick, playing } = replay;
  const length = clock(replay.lastTick);
  const playButton = useRef<HTMLButtonElement>(null);

  // The ending's button, which may have started it, is gone.
  useLayoutEffect(() => {
    if (playing) playButton.current?.focus();
  }, [playing]);

  const toggle = (): void => {
    replay.toggle();
    onUse();
  };
  const seek = (step: number): void => {
    replay.seek(step * TICKS_PER_STEP);
    onUse();
  };
  return (
    <div class="run-replay">
      <button ref={playButton} type="button" class="button small" onClick={toggle}>
        <Icon name={playing ? 'pause' : 'play'} /> {playing ? 'Pause' : 'Play'}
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
