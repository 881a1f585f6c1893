import type { VNode } from 'preact';
import type { Game } from '../../../shared/game/game.js';
import type { LiveRoom } from '../../sdk/index.js';
import { leaderOf, leads, peopleOnline } from './group.js';
import { Icon } from './icon.js';
import { TaskButton } from './task-button.js';

interface GroupRematchProps<G extends Game> {
  room: LiveRoom<G>;
  label: string;
}

/** Whoever leads decides, and the others can ask. Nobody declines, which would undo all requests. */
export function GroupRematch<G extends Game>({ room, label }: GroupRematchProps<G>): VNode {
  const decides = leads(room);
  const waits = !decides && room.seat !== null && room.seats[room.seat]?.rematch === true;
  const people = peopleOnline(room);
  const askers = people.filter(({ rematch }) => rematch).length;
  const leader = leaderOf(room)?.name;
  return (
    <div class="row" data-rematch={waits ? 'asking' : 'none'}>
      {(decides || room.seat !== null) && (
        <TaskButton class="primary" disabled={waits} task={() => room.rematch()}>
          <Icon name="again" /> {label}
        </TaskButton>
      )}
      <span class="small" role="status">
        {askers > 0 && `${askers} of ${people.length} asked to play again. `}
        {waits &&
          (askers === people.length ? (
            'Too few players are left.'
          ) : (
            <>
              Waiting for <bdi>{leader ?? (room.snapshot.code ? 'the host' : 'the others')}</bdi>…
            </>
          ))}
      </span>
    </div>
  );
}
