import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { pageOf } from '../frame/catalogue.js';
import { PageHeading } from '../frame/focus.js';
import { keyHasChanged } from '../frame/keyring.js';
import { Lazy } from '../frame/lazy.js';
import { Connection, usePageTitle } from '../frame/notices.js';
import { playerName } from '../kit/client.js';
import { Denial } from '../kit/denial.js';
import { Icon } from '../kit/icon.js';
import { fixedName } from '../kit/identity.js';
import { Link, navigate, roomPath } from '../kit/navigation.js';
import { announce, showError } from '../kit/notices.js';
import { logDenial } from '../kit/room-log.js';
import { useChanges, useStore } from '../kit/store.js';
import { ReactionsSlot } from '../reactions/slot.js';
import { CharacterKeysSwitch } from './character-keys.js';
import type * as Groups from './group/index.js';
import { Invite } from './invite.js';
import { Audience, People } from './people.js';
import { Waiting } from './waiting.js';

/** What every room has around its game. */
export function RoomFrame({ room }: { room: LiveRoom }): VNode {
  useChanges(room);
  const page = pageOf(room.snapshot.game);
  const rules = page.rules(room.snapshot);
  const waiting = room.status === 'waiting';
  const grouped = room.snapshot.minSeats !== undefined;
  const inviting = waiting && (grouped || room.seat !== null) && !room.snapshot.seeking;
  const stage = useRef<HTMLDivElement>(null);
  const rewinds = useRewinds(room);
  const unread = useStore(logDenial);
  usePageTitle(page.title);
  useLayoutEffect(() => followRoom(room), [room]);
  useLayoutEffect(() => followName(room), [room]);
  useLayoutEffect(() => (waiting ? undefined : showWhenSideways(stage.current)), [waiting]);

  return (
    <div class="room stack">
      <div class="row room-heading">
        <Link to="" class="button quiet square">
          <Icon name="previous" />
          <span class="visually-hidden">Back to the lobby</span>
        </Link>
        <PageHeading>{page.title}</PageHeading>
        <ReactionsSlot room={room} />
        <Audience room={room} />
        <Connection of={room} />
      </div>
      {waiting && (grouped ? <ForGroups part="Gathering" room={room} /> : <Waiting room={room} />)}
      {grouped && room.status === 'playing' && room.seat === null && (
        <ForGroups part="Latecomer" room={room} />
      )}
      {room.snapshot.result === null && !page.ending?.(room.snapshot) && (
        <section class="card waiting" role="status">
          <div>
            <h2>This game was called off</h2>
            <p>It ended without a result.</p>
          </div>
        </section>
      )}
      {unread && (
        <section class="card stack" role="status">
          <h2>This game’s history cannot be shown</h2>
          <Denial error={unread} />
        </section>
      )}
      <div ref={stage} class="stage">
        <Lazy key={rewinds} load={() => page.loadView()} props={{ room }} />
      </div>
      <div class="room-cards">
        {grouped
          ? !waiting && <ForGroups part="Table" room={room} />
          : room.seats.length > 0 && <People room={room} />}
        {!inviting && (
          <section class="card stack">
            <h2>{waiting || room.snapshot.open ? 'Invite a friend' : 'Share this game'}</h2>
            <Invite room={room} title={page.title} />
          </section>
        )}
        {rules.length > 0 && (
          <section class="card stack rules">
            <h2>How it works</h2>
            <ul>
              {rules.map((rule) => (
                <li key={rule}>{rule}</li>
              ))}
            </ul>
            {page.characterKeys && <CharacterKeysSwitch />}
          </section>
        )}
      </div>
    </div>
  );
}

function ForGroups({ part, room }: { part: keyof typeof Groups; room: LiveRoom }): VNode {
  return (
    <Lazy
      quiet={part === 'Latecomer'}
      load={async () => (await import('./group/index.js'))[part]}
      props={{ room }}
    />
  );
}

/** How often the room has gone back, as to a backup. What a view remembers is then of no use. */
function useRewinds({ seq }: LiveRoom): number {
  const seen = useRef({ seq, rewinds: 0 }).current;
  if (seq < seen.seq) seen.rewinds++;
  seen.seq = seq;
  return seen.rewinds;
}

/** Goes along to a rematch that is agreed during this visit. An older one is only linked to. */
function followRoom(room: LiveRoom): () => void {
  let before = room.snapshot;
  return room.onChange(() => {
    const { game, minSeats, next, status } = room.snapshot;
    if (before.status === 'waiting' && status === 'playing') {
      announce('The game begins.');
      // A group's waiting page is long, and the game takes its place at the top.
      if (minSeats !== undefined) scrollTo(0, 0);
    }
    if (next && !before.next) {
      const page = pageOf(game);
      const stays = room.seat === null && !room.host && page.isReplaying?.();
      announce(stays ? 'The next game has begun.' : 'On to the next game.');
      if (!stays) navigate(roomPath(next) + (page.keepsQuery ? location.search : ''));
    }
    before = room.snapshot;
  });
}

/** A low window, as of a turned phone, has room for the game or for its headings, but not for both. */
function showWhenSideways(stage: HTMLElement | null): () => void {
  const sideways = matchMedia('(orientation: landscape) and (height < 30rem)');
  const show = (): void => {
    if (sideways.matches) stage?.scrollIntoView();
  };
  show();
  sideways.addEventListener('change', show);
  return () => sideways.removeEventListener('change', show);
}

/** The open room shows a new name at once, even if it is finished. */
function followName(room: LiveRoom): () => void {
  return playerName.onChange(() => {
    // The name that comes with another key is not for this key's seat.
    if (room.seat === null || keyHasChanged() || fixedName() !== undefined) return;
    room.sit(playerName.value).catch((error: unknown) => room.ended ?? showError(error));
  });
}
