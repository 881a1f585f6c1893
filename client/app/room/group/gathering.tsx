import type { VNode } from 'preact';
import type { LiveRoom } from '../../../sdk/index.js';
import { pageOf } from '../../frame/catalogue.js';
import { leads } from '../../kit/group.js';
import { useOwnName } from '../../kit/identity.js';
import { useTraits } from '../../kit/server-info.js';
import { TaskButton } from '../../kit/task-button.js';
import { Invite, useInvitation } from '../invite.js';
import { Person } from '../people.js';
import { Poster } from '../poster.js';
import { Cancel } from '../waiting.js';
import { Awaited, countMissing, countPlayers } from './awaited.js';
import { SeatBot } from './seat-bot.js';
import { Leave, Remove } from './seat-controls.js';
import { Removed, SitDown } from './sit-down.js';

/** Up to this many names are shown large, and up to that many at a middling size. */
const CROWD = { few: 5, some: 14 };

/** A group's waiting page, for the host's projector and for each player's phone. */
export function Gathering({ room }: { room: LiveRoom }): VNode {
  const invitation = useInvitation(room);
  const invites = invitation && !room.snapshot.seeking;
  return (
    <div class={room.host ? 'gathering projected' : 'gathering'}>
      <section class="card stack awaited">
        {room.removed ? <Removed /> : <Awaited room={room} />}
        <Controls room={room} />
      </section>
      <Arrivals room={room} />
      {invites && (
        <section class="stack invitation" aria-label="Invitation">
          {(invitation.code ?? invitation.reach !== 'this computer') && <Poster {...invitation} />}
          <Invite room={room} title={pageOf(room.snapshot.game).title} linkOnly />
        </section>
      )}
    </div>
  );
}

function Controls({ room }: { room: LiveRoom }): VNode | null {
  const { game, seeking, reserved } = room.snapshot;
  const { bots } = useTraits(game);
  const name = useOwnName();
  // People take the first free seat, so a bot in the last is in nobody's way.
  const free = room.seats.lastIndexOf(null);
  if (room.seat === null && !room.host) {
    if (room.removed) return null;
    return free < 0 ? <p>You can watch.</p> : <SitDown room={room} action="Take a seat" />;
  }
  if (reserved) return null;
  return (
    <div class="row">
      {leads(room) && (
        <TaskButton class="primary" disabled={countMissing(room) > 0} task={room.start}>
          Start the game
        </TaskButton>
      )}
      {room.host && bots && (
        <SeatBot room={room} number={free} levelLabel="Level of the next bot">
          Add a bot
        </SeatBot>
      )}
      {room.seat === null ? (
        <TaskButton disabled={free < 0} task={() => room.sit(name)}>
          Take a seat
        </TaskButton>
      ) : seeking ? (
        <Cancel room={room} seat={room.seat} />
      ) : (
        <Leave room={room} number={room.seat} />
      )}
    </div>
  );
}

/** Those who have sat down, and an empty chair for each who is still needed. */
function Arrivals({ room }: { room: LiveRoom }): VNode {
  const missing = countMissing(room);
  const shown = countPlayers(room) + missing;
  const crowd = shown <= CROWD.few ? 'few' : shown <= CROWD.some ? 'some' : 'many';
  const needed = room.seats.flatMap((seat, number) => (seat ? [] : number)).slice(0, missing);
  return (
    <section class="card arrivals" aria-label="At the table">
      <ul class={`plain-list people ${crowd}`}>
        {room.seats.map(
          (seat, number) =>
            (seat ?? needed.includes(number)) && (
              <Person key={number} room={room} number={number}>
                {seat && room.host && number !== room.seat && (
                  <Remove room={room} seat={seat} number={number} />
                )}
              </Person>
            ),
        )}
      </ul>
    </section>
  );
}
