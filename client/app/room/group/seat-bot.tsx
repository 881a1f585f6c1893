import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BotLevel } from '../../../../shared/game/game.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { LEVELS } from '../../kit/levels.js';
import { TaskButton } from '../../kit/task-button.js';

interface SeatBotProps {
  room: LiveRoom;
  /** Negative if there is no seat for it. */
  number: number;
  /** Variants of `.button`. */
  class?: string;
  /** Names the choice of level, for a screen reader. */
  levelLabel: string;
  children: ComponentChildren;
}

/** A button that gives a seat to a bot, beside the choice of its level. */
export function SeatBot({ room, number, levelLabel, ...button }: SeatBotProps): VNode {
  const [level, setLevel] = useState<BotLevel>('medium');
  const pick = (index: number): void => setLevel(LEVELS[index]?.[0] ?? level);
  return (
    <div class="seat-bot">
      <TaskButton {...button} disabled={number < 0} task={() => room.seatBot(number, level)} />
      <select
        aria-label={levelLabel}
        disabled={number < 0}
        value={level}
        onChange={(event) => pick(event.currentTarget.selectedIndex)}
      >
        {LEVELS.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
