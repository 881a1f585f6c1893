import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { placesOf } from '../../../../shared/games/mario-race/places.js';
import { START_X } from '../../../../shared/games/mario-run/course.js';
import { clamp, tileOf } from '../../../../shared/games/mario-run/units.js';
import type { LiveRoom } from '../../../sdk/index.js';
import type { Sighting } from './field.js';

/** By seat, in the hues of the frame’s avatars. All are light, to go under dark letters or in a dark outline. */
const COLOURS = [
  '#ffb27a',
  '#8fd3ff',
  '#b5e86f',
  '#ffa6d2',
  '#ffe066',
  '#c9b3ff',
  '#7fe8d4',
  '#f2ece0',
];

export interface Identity {
  seat: number;
  name: string;
  colour: string | undefined;
  own: boolean;
}

/** A runner as the words around the course have him. */
export interface Entrant extends Identity {
  place: number;
  /** In metres. */
  distance: number;
  time?: number | undefined;
  left?: true | undefined;
}

export const identify = ({ seats, seat: own }: LiveRoom<MarioRace>, seat: number): Identity => ({
  seat,
  name: seats[seat]?.name ?? '',
  colour: COLOURS[seat],
  own: seat === own,
});

/** Those who are still out are placed by where they are, so a death shows at once. */
export function entrantsOf(room: LiveRoom<MarioRace>, runners: Sighting[]): Entrant[] {
  const places = placesOf(runners.map(({ time, left, run }) => ({ time, left, distance: run.x })));
  return runners.map(({ seat, time, left, run }) => ({
    ...identify(room, seat),
    place: places[seat] ?? runners.length,
    distance: clamp(tileOf(run.x - START_X), 0, room.state.length),
    time,
    left,
  }));
}

/** As the room's result has them. One that was closed early has none. */
export function finalEntrants(room: LiveRoom<MarioRace>): Entrant[] {
  const { runners } = room.state;
  return runners.map(({ distance, time, left }, seat) => {
    const place = room.snapshot.result?.places?.[seat] ?? runners.length;
    return { ...identify(room, seat), place, distance, time, left };
  });
}

export const ordinal = (place: number): string =>
  `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;

export function progressOf({ time, left, distance }: Entrant): string {
  if (time !== undefined) return `${(time / 1000).toFixed(2)} s`;
  return left ? 'left' : `${distance} m`;
}
