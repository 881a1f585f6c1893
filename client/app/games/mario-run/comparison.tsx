import type { VNode } from 'preact';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { clock, ghostOf, runnerOf } from './words.js';

interface ComparisonProps {
  room: LiveRoom<MarioRun>;
  rival: LiveRoom<MarioRun>;
}

/** Two finished runs on one course, the further one first. */
export function Comparison({ room, rival }: ComparisonProps): VNode {
  const lead = room.state.distance - rival.state.distance;
  const [first, second] = lead < 0 ? [rival, room] : [room, rival];
  const nameOf = (run: typeof room): string =>
    run === rival && room.seat !== null ? ghostOf(run) : runnerOf(run);
  return (
    <>
      <h2 class="run-verdict">
        {lead === 0 ? (
          'A dead heat'
        ) : (
          <>
            <bdi>{nameOf(first)}</bdi> <span>won by {Math.abs(lead)} m</span>
          </>
        )}
      </h2>
      <table class="run-comparison" aria-label="Distance and time">
        <tbody>
          {[first, second].map((run) => (
            <tr key={run.id} class={run === first && lead !== 0 ? 'winner' : undefined}>
              <th scope="row">
                <bdi>{nameOf(run)}</bdi>
              </th>
              <td>{run.state.distance} m</td>
              <td class="muted">{clock(run.state.tick)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
