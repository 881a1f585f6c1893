import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { OrchardGame } from '../../../../shared/games/orchard/game.js';
import {
  describeTree,
  endsWithTrim,
  isFullyGrown,
  type Orchard,
} from '../../../../shared/games/orchard/rules.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Rematch, useCountdown, useRoomLog } from '../../kit/index.js';
import { ClassCall } from './class-call.js';
import { Lines } from './lines.js';
import { Scene } from './scene.js';
import { describeDuration, describeGrowths, describeSize } from './words.js';
import './view.css';

/** As long as the shears take to fade in scene.css. */
const TRIM_SHOWN_MS = 2000;

export function OrchardView({ room }: ViewProps<OrchardGame>): VNode {
  const orchard = room.state;
  const { growths, options, trees } = orchard;
  const waiting = orchard.waiting && room.status === 'playing';
  const grown = useRoomLog(room).filter(({ events }) => events.length > 0);
  const trim = grown.findLast(({ state }) => endsWithTrim(state.growths));
  const justTrimmed = useCountdown(room, trim ? trim.at + TRIM_SHOWN_MS : null, TRIM_SHOWN_MS) > 0;
  const waitMs = useCountdown(
    room,
    room.status === 'playing' && !waiting && growths === 0 && options.delayMs > 0
      ? orchard.startsAt
      : null,
    1000,
  );

  useLayoutEffect(
    () =>
      room.onUpdate(({ events, state }) => {
        if (events.length > 0) announceMilestone(state);
      }),
    [room],
  );

  if (waiting && (room.seat !== null || room.snapshot.open)) return <ClassCall room={room} />;
  return (
    <div class="orchard">
      <div class="card orchard-garden">
        <Scene
          orchard={orchard}
          trim={
            trim && justTrimmed ? { growths: trim.state.growths, events: trim.events } : undefined
          }
        />
        {waiting && (
          <p class="orchard-countdown" role="status">
            <strong>You are in</strong>
            Waiting for <bdi>{room.seats[0]?.name}</bdi> to start
          </p>
        )}
        {waitMs > 0 && (
          <p class="orchard-countdown" role="timer">
            Growing starts in <strong>{describeDuration(waitMs)}</strong>
          </p>
        )}
        <dl>
          {trees.map((tree) => (
            <div key={tree.name}>
              <dt>{tree.name}</dt>
              <dd>{describeSize(tree)}</dd>
            </div>
          ))}
        </dl>
        <div class="row orchard-progress">
          {isFullyGrown(orchard) ? (
            <strong>Fully grown</strong>
          ) : (
            <label>
              {growths} of {describeGrowths(options.growths)}
              <progress value={growths} max={options.growths} />
            </label>
          )}
          <Rematch room={room} label="Plant another" />
        </div>
      </div>
      <Lines history={grown.map(({ state }) => state)} />
    </div>
  );
}

/** Two lines a second are more than a screen reader can say, so it gets only these. */
function announceMilestone(orchard: Orchard): void {
  const news = [
    orchard.growths === 1 && 'The trees have sprouted',
    endsWithTrim(orchard.growths) && 'The trees were trimmed',
    isFullyGrown(orchard) && 'The orchard is fully grown',
  ].filter(Boolean);
  if (news.length > 0) announce(`${[...news, ...orchard.trees.map(describeTree)].join('. ')}.`);
}
