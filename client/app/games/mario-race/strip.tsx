import type { VNode } from 'preact';
import { initialOf } from '../../../../shared/protocol/names.js';
import { ordinal, progressOf, type Entrant, type Identity } from './entrants.js';

export function Marker({ of: { name, colour } }: { of: Identity }): VNode {
  return (
    <span class="race-marker" style={{ background: colour }} aria-hidden="true">
      {initialOf(name)}
    </span>
  );
}

/** The whole course in one line, with everyone on it. */
export function Strip({ entrants, length }: { entrants: Entrant[]; length: number }): VNode {
  return (
    <ul class="race-strip plain-list" aria-label="Where everyone is">
      {entrants.map((entrant) => {
        const { seat, name, own, left, place, distance } = entrant;
        const style = { '--along': distance / length, '--lane': seat / (entrants.length - 1) };
        return (
          <li key={seat} class={own ? 'own' : left && 'left'} style={style}>
            <Marker of={entrant} />
            <span class="visually-hidden">
              <bdi>{name}</bdi>: {ordinal(place)}, {progressOf(entrant)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
