import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Rematch, TaskButton } from '../../kit/index.js';
import { noteRecord } from './record.js';
import { startRun } from './start.js';

interface EndingProps extends ViewProps<MarioRun> {
  /** False when a replay has led here. */
  fresh: boolean;
}

/** How far a finished run came, and the ways to have another go. */
export function Ending({ room, fresh }: EndingProps): VNode {
  const card = useRef<HTMLDivElement>(null);
  const { state, options, seat } = room;
  const { listed } = room.snapshot;
  const runner = seat === null ? (room.seats[0]?.name ?? 'Mario') : 'You';

  useLayoutEffect(() => {
    if (!fresh) return;
    if (seat !== null) card.current?.focus({ preventScroll: true });
    noteRecord(state);
    announce(`The run is over. ${runner} ran ${state.distance} metres.`);
  }, []);

  // One jump too many must not scroll the page.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.code === 'Space' && event.target === card.current) event.preventDefault();
  };

  return (
    <div ref={card} class="card run-notice run-ending" tabIndex={-1} onKeyDown={onKeyDown}>
      <h2>
        <span class="small muted">
          <bdi>{runner}</bdi> ran
        </span>{' '}
        {state.distance} m
      </h2>
      <div class="row">
        {seat === null && (
          <TaskButton class="primary" task={() => startRun({ ...options, listed })}>
            Try to beat it
          </TaskButton>
        )}
        <Rematch room={room} label="Same course" allowed={seat !== null} />
        <TaskButton task={() => startRun({ mode: options.mode, listed })}>New course</TaskButton>
      </div>
      <p class="small muted">Share the link to dare a friend.</p>
    </div>
  );
}
