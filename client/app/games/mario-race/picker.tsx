import type { VNode } from 'preact';
import { ordinal, progressOf, type Entrant } from './entrants.js';
import { Marker } from './strip.js';

interface PickerProps {
  entrants: Entrant[];
  /** A seat, or `null` for whoever leads. */
  picked: number | null;
  onPick: (seat: number | null) => void;
}

/** Chooses whom to follow. They keep the order of their seats, or a tap could land on another. */
export function Picker({ entrants, picked, onPick }: PickerProps): VNode {
  const choice = (seat: number | null, label: string, face: VNode): VNode => (
    <button
      key={seat}
      type="button"
      aria-label={`Follow ${label}`}
      aria-pressed={picked === seat}
      onClick={() => onPick(seat)}
    >
      {face}
    </button>
  );
  return (
    <div class="race-picker" role="group" aria-label="Whom to follow">
      {choice(null, 'the leader', <strong>The leader</strong>)}
      {entrants.map((entrant) =>
        choice(
          entrant.seat,
          entrant.name,
          <>
            <Marker of={entrant} />
            <span>
              <bdi>{entrant.name}</bdi>
              <small>
                {ordinal(entrant.place)} · {progressOf(entrant)}
              </small>
            </span>
          </>,
        ),
      )}
    </div>
  );
}
