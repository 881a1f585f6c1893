import type { VNode } from 'preact';
import type { Room } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import { useLasting } from '../kit/lasting.js';
import { Names } from '../kit/names.js';
import { useTabStatus } from '../kit/notices.js';

/** More names than this are counted instead. */
const MOST_NAMES = 3;

/** An answer within this time goes straight to the next turn, with no word in between. */
const PROMPT_ANSWER_MS = 250;

/** Whose turn it is, in a game that has `turn`. */
export function Turn({ room }: { room: LiveRoom }): VNode | null {
  const { snapshot, seat } = room;
  const { turn } = snapshot;
  const toMove = seat !== null && turn?.includes(seat) === true;
  // The view shows the move already, but only the server can say who is next.
  const sending = useLasting(toMove && room.predicted !== room.state, PROMPT_ANSWER_MS);
  const own = toMove && !sending;
  useTabStatus(own ? 'Your turn' : null);
  if (!turn) return null;
  return (
    <p class={own ? 'framed-turn own' : 'framed-turn'} role="status">
      {own ? 'Your turn' : sending ? 'Sending your move…' : <Others room={snapshot} turn={turn} />}
    </p>
  );
}

function Others({ room, turn }: { room: Room; turn: number[] }): VNode {
  if (turn.length === 0) return <>The game is under way</>;
  if (turn.length > MOST_NAMES) return <>{turn.length} players to move</>;
  return (
    <>
      <Names room={room} seats={turn} /> to move
    </>
  );
}

/** Who won, with the places and scores if the game gives them. */
export function Result({ room: { snapshot, seat } }: { room: LiveRoom }): VNode {
  const { winners = [], draw, scores, places } = snapshot.result ?? {};
  const ranked = [...(places ?? scores ?? []).keys()]
    .filter((n) => snapshot.open || snapshot.seats[n])
    .sort((a, b) => (places?.[a] ?? 0) - (places?.[b] ?? 0));
  return (
    <div role="status">
      <h2>
        {draw ? (
          'It is a draw'
        ) : winners.length === 0 ? (
          'The game is over'
        ) : (
          <>
            <Names room={snapshot} seats={winners} own={seat} /> won
          </>
        )}
      </h2>
      {ranked.length > 0 && (
        <ul class="plain-list framed-scores">
          {ranked.map((n) => (
            <li key={n}>
              {places && `${places[n] ?? ''}. `}
              <Names room={snapshot} seats={[n]} own={seat} /> <strong>{scores?.[n]}</strong>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
