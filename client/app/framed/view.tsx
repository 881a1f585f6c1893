import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { LiveRoom, Predict } from '../../sdk/index.js';
import type { ViewProps } from '../kit/game-page.js';
import { Icon } from '../kit/icon.js';
import { Rematch } from '../kit/rematch.js';
import { useReplaying } from '../kit/replaying.js';
import { serverInfo } from '../kit/server-info.js';
import { useChanges } from '../kit/store.js';
import { TaskButton } from '../kit/task-button.js';
import { importView, isOutdated } from './files.js';
import './framed.css';
import { actionsAnswered } from './mounting.js';
import { Replay } from './replay.js';
import { ReplayBar } from './replay-bar.js';
import { Stage } from './stage.js';
import { Result, Turn } from './standing.js';

/** The stage tells of a view that cannot be imported. */
export const loadPredict = (game: string): Promise<Predict | undefined> =>
  importView(game).then(
    ({ predict }) => predict,
    () => undefined,
  );

export function View({ room }: ViewProps): VNode {
  useChanges(serverInfo);
  const outdated = isOutdated(room.snapshot.game);
  useLayoutEffect(() => {
    if (outdated) void actionsAnswered().then(() => location.reload());
  }, [outdated]);
  return outdated ? <p class="loading muted">Loading…</p> : <Framed room={room} />;
}

function Framed({ room }: ViewProps): VNode {
  const [replay, setReplay] = useState<Replay | null>(null);
  useReplaying(replay !== null);

  // A host with no seat is a screen for the whole room, which grows as the waiting page did.
  const projected = room.host && room.seat === null;
  return (
    <div class={projected ? 'stack framed projected' : 'stack framed'}>
      {room.status === 'playing' && (
        <>
          <Turn room={room} />
          <Rematch room={room} allowed onlyIfAsked />
        </>
      )}
      {room.status === 'finished' && <Ending room={room} replay={replay} onReplay={setReplay} />}
      <Stage room={replay?.room ?? room} replay={replay !== null} />
    </div>
  );
}

interface EndingProps {
  room: LiveRoom;
  replay: Replay | null;
  onReplay: (replay: Replay | null) => void;
}

function Ending({ room, replay, onReplay }: EndingProps): VNode {
  const toggleReplay = async (): Promise<void> =>
    onReplay(replay ? null : new Replay(room, await room.history(-1, { asSeat: true })));
  return (
    <section
      class={replay ? 'card row framed-replay' : 'card row spread'}
      aria-label={replay ? 'Replay' : 'Result'}
    >
      {!replay && room.snapshot.result !== null && <Result room={room} />}
      <div class="row framed-next">
        <TaskButton class={replay ? 'square' : ''} task={toggleReplay}>
          <Icon name={replay ? 'close' : 'play'} />
          {replay ? <span class="visually-hidden">Close the replay</span> : 'Replay'}
        </TaskButton>
        <Rematch room={room} />
      </div>
      {replay && <ReplayBar replay={replay} />}
    </section>
  );
}
