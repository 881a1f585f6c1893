import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Icon, Rematch, TaskButton } from '../../kit/index.js';
import { finalEntrants, ordinal, progressOf, type Entrant } from './entrants.js';
import { Marker } from './strip.js';

const STEPS = 3;

interface PodiumProps extends ViewProps<MarioRace> {
  /** False when a replay has led here. */
  fresh: boolean;
  onReplay: () => Promise<void>;
}

function verdictOn([winner, ...level]: Entrant[]): string {
  if (!winner) return 'Nobody won';
  if (level.length > 0) return 'A dead heat';
  return winner.own ? 'You won' : `\u2068${winner.name}\u2069 won`;
}

/** The room's result, and the ways on from it. */
export function Podium({ room, fresh, onReplay }: PodiumProps): VNode {
  const card = useRef<HTMLElement>(null);
  const { result } = room.snapshot;
  const ranked = result ? finalEntrants(room).sort((a, b) => a.place - b.place) : [];
  const verdict = verdictOn(ranked.filter(({ seat }) => result?.winners.includes(seat)));

  useLayoutEffect(() => {
    if (!fresh) return;
    announce(`The race is over. ${verdict}.`);
    if (room.seat !== null) card.current?.focus({ preventScroll: true });
  }, []);

  return (
    <section ref={card} class="card race-podium" aria-label="Podium" tabIndex={-1}>
      <h2>{verdict}</h2>
      <ol class="plain-list">
        {ranked.map((entrant, n) => (
          <li
            key={entrant.seat}
            class={n < STEPS ? 'step' : undefined}
            data-place={entrant.place}
            aria-current={entrant.own}
          >
            <strong>{ordinal(entrant.place)}</strong>
            <Marker of={entrant} />
            <bdi>{entrant.name}</bdi>
            <small>{progressOf(entrant)}</small>
          </li>
        ))}
      </ol>
      <div class="race-choices">
        <Rematch room={room} label="Race again" />
        <TaskButton task={onReplay}>
          <Icon name="play" /> Replay
        </TaskButton>
      </div>
    </section>
  );
}
