import { Fragment, type VNode } from 'preact';
import type { Room } from '../../../shared/protocol/index.js';

/** As a shared screen calls them, where nobody has a name. */
const PLAYERS = ['Player one', 'Player two'];

interface NamesProps {
  room: Room;
  seats: number[];
  /** The reader's seat, which is called "You". */
  own?: number | null;
}

/** The players in some of a room's seats: "You, Ann and Bo". */
export function Names({ room, seats, own }: NamesProps): VNode {
  const nameOf = (n: number): string =>
    n === own ? 'You' : (room.seats[n]?.name ?? PLAYERS[n] ?? `Player ${n + 1}`);
  return (
    <>
      {seats.map((seat, n) => (
        <Fragment key={seat}>
          {n > 0 && (n === seats.length - 1 ? ' and ' : ', ')}
          <bdi>{nameOf(seat)}</bdi>
        </Fragment>
      ))}
    </>
  );
}
