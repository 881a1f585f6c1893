import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { MarioRun } from '../../../shared/mario-run/game.js';
import type { ViewProps } from '../game-page.js';
import { announce, Rematch, TaskButton } from '../kit/index.js';
import { noteRecord } from './record.js';
import { startRun } from './start.js';

/** How far a finished run came, and the ways to have another go. */
export function Ending({ room }: ViewProps<MarioRun>): VNode {
  const { state, options, seat } = room;
  const { listed } = room.snapshot;
  const runner = seat === null ? (room.seats[0]?.name ?? 'Mario') : 'You';

  useEffect(() => {
    noteRecord(state);
    announce(`The run is over. ${runner} ran ${state.distance} metres.`);
  }, []);

  return (
    <div class="card stack run-notice run-ending">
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
      <p class="small muted">Anyone with this page’s link can try course {options.seed}.</p>
    </div>
  );
}
