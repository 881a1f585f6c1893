import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { MarioGame } from '../../../shared/mario/game.js';
import { isDead, STAR_MS } from '../../../shared/mario/state.js';
import type { ViewProps } from '../game-page.js';
import { announce, Rematch, useCountdown } from '../kit/index.js';
import { Controls } from './controls.js';
import { Feed } from './feed.js';
import { POWER_NAMES } from './names.js';
import { Score, Scoreboard } from './scoreboard.js';
import { playEvents } from './sounds.js';
import { Stage } from './stage.js';
import { tell } from './story.js';
import './view.css';

export function MarioView({ room }: ViewProps<MarioGame>): VNode {
  const dead = isDead(room.state);

  useLayoutEffect(
    () =>
      room.onUpdate(({ events, state }) => {
        if (events.length > 0) announce(tell(events, state));
        playEvents(events);
      }),
    [room],
  );

  return (
    <div class="mario">
      <div class="card mario-screen">
        <Screen room={room} />
        {(dead || room.snapshot.next) && (
          <div class="row mario-ending">
            {dead && (
              <p>
                <strong>Mario is dead.</strong> A found life brings him back.
              </p>
            )}
            <Rematch room={room} label="New game" allowed={dead} />
          </div>
        )}
      </div>
      <div class="mario-side">
        {room.seat !== null && <Controls room={room} />}
        <Feed room={room} />
      </div>
    </div>
  );
}

/** The part that the star's countdown redraws. */
function Screen({ room }: ViewProps<MarioGame>): VNode {
  const mario = room.state;
  const starMs = Math.min(STAR_MS, useCountdown(room, mario.starEndsAt, 100));
  return (
    <>
      <Scoreboard mario={mario}>
        <Score label="Power">{POWER_NAMES[mario.power]}</Score>
        <Score label="Star">
          <span class={mario.star ? '' : 'muted'}>{(starMs / 1000).toFixed(1)} s</span>
        </Score>
      </Scoreboard>
      <Stage room={room} starMs={starMs} />
    </>
  );
}
