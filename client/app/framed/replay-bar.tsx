import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Icon } from '../kit/icon.js';
import { Stepper } from '../kit/stepper.js';
import { useChanges } from '../kit/store.js';
import type { Replay } from './replay.js';

/** A replay plays at the game's own pace, without the time that people took to think. */
const LONGEST_STEP_MS = 1000;

export function ReplayBar({ replay }: { replay: Replay }): VNode {
  useChanges(replay.room);
  const { step, lastStep } = replay;
  const [wantsPlay, setWantsPlay] = useState(false);
  const playing = wantsPlay && step < lastStep;

  useEffect(() => {
    if (!playing) return undefined;
    let timer: ReturnType<typeof setTimeout>;
    let due = performance.now();
    const waitForNext = (): void => {
      due = Math.max(due + Math.min(replay.msToNext, LONGEST_STEP_MS), performance.now());
      timer = setTimeout(() => {
        replay.goTo(replay.step + 1);
        waitForNext();
      }, due - performance.now());
    };
    waitForNext();
    return () => clearTimeout(timer);
  }, [replay, playing]);

  const toggle = (): void => {
    if (step === lastStep) replay.goTo(0);
    setWantsPlay(!playing);
  };
  const goTo = (to: number): void => {
    setWantsPlay(false);
    replay.goTo(to);
  };
  const text = `Step ${step} of ${lastStep}`;
  return (
    <>
      <span class="small muted framed-step">{text}</span>
      <div class="framed-steps">
        <button
          type="button"
          class="button small square"
          aria-label={playing ? 'Pause' : 'Play'}
          onClick={toggle}
        >
          <Icon name={playing ? 'pause' : 'play'} />
        </button>
        <Stepper label="Replay" value={step} max={lastStep} text={text} onChange={goTo} />
      </div>
    </>
  );
}
