import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, TaskButton } from '../../kit/index.js';
import type { Dare } from './dare.js';
import type { Phase } from './live-run.js';
import { ghostOf } from './words.js';

interface PauseProps extends ViewProps<MarioRun> {
  phase: Exclude<Phase, 'moving'>;
  started: boolean;
  dare: Dare | null;
}

/** What stands over a run that is not moving. */
export function Pause({ room, phase, started, dare }: PauseProps): VNode {
  const runner = room.seat !== null;
  if (typeof phase === 'number') return <Countdown count={phase} />;
  if (phase === 'cut off') {
    const hint = runner ? 'Your run waits for you.' : 'The run will be back.';
    return <Notice title="No connection" hint={hint} />;
  }
  const advice = started ? 'Move to carry on.' : 'Move to start the run.';
  return (
    <Notice title={started ? 'Paused' : 'Ready'} hint={runner ? advice : 'Waiting for the runner.'}>
      <>
        {dare && <Challenge dare={dare} />}
        {runner && <Quit room={room} />}
      </>
    </Notice>
  );
}

function Notice(props: { title: string; hint: string; children?: VNode }): VNode {
  const { title, hint, children } = props;
  useEffect(() => announce(`${title}. ${hint}`), [title, hint]);
  return (
    <div class="card run-notice">
      <h2>{title}</h2>
      <p class="small muted">{hint}</p>
      {children}
    </div>
  );
}

/** It leaves the course in view, since the player has to see where he is. */
function Countdown({ count }: { count: number }): VNode {
  useEffect(() => announce('Get ready.'), []);
  return (
    <p class="run-countdown" role="timer">
      {count}
    </p>
  );
}

function Challenge({ dare }: { dare: Dare }): VNode {
  if ('problem' in dare) return <p class="small">{dare.problem}</p>;
  return (
    <p class="small run-challenge">
      To beat: <strong>{dare.rival.state.distance} m</strong> by <bdi>{ghostOf(dare.rival)}</bdi>
    </p>
  );
}

function Quit({ room }: ViewProps<MarioRun>): VNode {
  const [asking, setAsking] = useState<boolean>();
  const harmless = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (asking !== undefined) harmless.current?.focus();
  }, [asking]);

  // The answers come below the question, so a double tap on Quit lands on neither.
  return asking ? (
    <div class="run-quit" role="group" aria-labelledby="run-question">
      <strong id="run-question">End this run for good?</strong>
      <div class="run-choices">
        <button ref={harmless} type="button" class="button" onClick={() => setAsking(false)}>
          Keep it
        </button>
        <TaskButton class="danger" task={() => room.act({ type: 'quit' })}>
          End the run
        </TaskButton>
      </div>
    </div>
  ) : (
    <button ref={harmless} type="button" class="button" onClick={() => setAsking(true)}>
      Quit
    </button>
  );
}
