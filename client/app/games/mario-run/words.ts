import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import type { LiveRoom } from '../../../sdk/index.js';

export const runnerOf = ({ seat, seats }: LiveRoom<MarioRun>): string =>
  seat === null ? (seats[0]?.name ?? 'Mario') : 'You';

/** Nobody runs against “You”. */
export const ghostOf = (rival: LiveRoom<MarioRun>): string =>
  rival.seat === null ? runnerOf(rival) : 'Your ghost';

export function clock(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
