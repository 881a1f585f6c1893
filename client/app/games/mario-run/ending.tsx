import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Icon, isShortcut, showInvite, TaskButton } from '../../kit/index.js';
import { Comparison } from './comparison.js';
import { against, type Dare } from './dare.js';
import { noteRecord } from './record.js';
import { startRun } from './start.js';
import { runnerOf } from './words.js';

interface EndingProps extends ViewProps<MarioRun> {
  dare: Dare | null;
  /** False when a replay has led here. */
  fresh: boolean;
  onReplay: () => void;
}

/** How far a finished run came, and the ways to have another go. */
export function Ending({ room, dare, fresh, onReplay }: EndingProps): VNode {
  const card = useRef<HTMLDivElement>(null);
  const { state, options, seat } = room;
  const { listed, next, reserved } = room.snapshot;
  const rival = dare && 'rival' in dare ? dare.rival : null;

  useLayoutEffect(() => {
    if (!fresh) return;
    announce(`The run is over. ${runnerOf(room)} ran ${state.distance} metres.`);
    if (seat === null) return;
    card.current?.focus({ preventScroll: true });
    noteRecord(state);
  }, []);

  useLayoutEffect(() => {
    if (rival && fresh) announce(`The run to beat went ${rival.state.distance} metres.`);
  }, [rival]);

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' || event.repeat || !isShortcut(event)) return;
      if (event.target instanceof Element && event.target.matches('a,button,summary')) return;
      card.current?.querySelector<HTMLElement>('.primary')?.click();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);

  function runAgain(): Promise<void> {
    if (seat === null) return startRun({ ...options, listed }, against(room.id));
    // A room has one rematch, which tells its spectators where the runner went.
    return next || reserved ? startRun({ ...options, listed }, location.search) : room.rematch();
  }

  return (
    <div ref={card} class="card run-notice run-ending" tabIndex={-1}>
      {rival ? (
        <Comparison room={room} rival={rival} />
      ) : (
        <h2 class="run-distance">
          <span class="small muted">
            <bdi>{runnerOf(room)}</bdi> ran
          </span>{' '}
          {state.distance} m
        </h2>
      )}
      {dare && 'problem' in dare && <p class="small muted">{dare.problem}</p>}
      <div class="run-choices">
        <TaskButton class="primary" task={runAgain}>
          {seat === null ? 'Try to beat it' : 'Same course'}
        </TaskButton>
        <TaskButton task={() => startRun({ mode: options.mode, listed })}>New course</TaskButton>
        <button type="button" class="button" onClick={onReplay}>
          <Icon name="play" /> Replay
        </button>
        <button type="button" class="button" onClick={showInvite}>
          <Icon name="share" /> {rival ? 'Share result' : 'Dare a friend'}
        </button>
      </div>
    </div>
  );
}
