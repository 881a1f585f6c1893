import type { VNode } from 'preact';
import { pageOf } from '../frame/catalogue.js';
import { isDeserted } from '../kit/deserted.js';
import { Names } from '../kit/names.js';
import type { OwnGame, OwnGames } from './own-games.js';
import { RoomLink } from './room-link.js';
import { RoomList } from './room-list.js';
import { When } from './when.js';

/** A room that has a rematch is done with, even if its game could go on. */
const isOver = ({ room }: OwnGame): boolean =>
  room.status === 'finished' || room.next !== undefined || isDeserted(room);

const urgency = (game: OwnGame): number => (isOver(game) ? 0 : 1 + Number(game.yourTurn));

export function OwnRooms({ games, loadMore }: OwnGames): VNode {
  return (
    <RoomList title="Your games" loadMore={loadMore}>
      {games
        .toSorted((a, b) => urgency(b) - urgency(a))
        .map((game) => (
          <li key={game.room.id}>
            <RoomLink
              room={game.room}
              seat={game.seat}
              badge={<Standing {...game} />}
              aside={<When at={game.room.at} />}
            >
              <Outcome {...game} />
            </RoomLink>
          </li>
        ))}
    </RoomList>
  );
}

function Standing(game: OwnGame): VNode {
  const word = standingOf(game);
  const tone = { 'Your turn': 'brass', Won: 'good' }[word] ?? '';
  return <span class={`badge ${tone}`}>{word}</span>;
}

function standingOf(game: OwnGame): string {
  const { room, seat, yourTurn } = game;
  if (isDeserted(room)) return 'Cancelled';
  if (room.result === null) return 'Called off';
  if (seat !== null && room.result?.winners.includes(seat))
    return room.result.draw ? 'Draw' : 'Won';
  if (room.result?.draw) return 'Draw';
  if (seat !== null && room.result?.winners.length) return 'Lost';
  if (isOver(game)) return 'Finished';
  if (room.status === 'waiting') return seat === null ? 'Not started' : 'Waiting';
  if (yourTurn) return 'Your turn';
  return seat !== null || room.open ? 'Resume' : 'Watch';
}

/** Who won, and how. */
function Outcome({ room, seat }: OwnGame): VNode | null {
  const { result } = room;
  if (result === undefined) return null;
  const how = pageOf(room.game).ending?.(room) ?? result?.scores?.join('–');
  if (result === null) return how ? <span class="outcome">Ended {how}</span> : null;
  if (result.draw) return <span class="outcome">Drawn {how}</span>;
  if (result.winners.length === 0) return null;
  return (
    <span class="outcome">
      <Names room={room} seats={result.winners} own={seat} /> won {how}
    </span>
  );
}
