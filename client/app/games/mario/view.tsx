import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import { isDead } from '../../../../shared/games/mario/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, Rematch } from '../../kit/index.js';
import { Controls } from './controls.js';
import { Feed } from './feed.js';
import { POWER_NAMES } from './names.js';
import { Score, Scoreboard } from './scoreboard.js';
import { playEvents } from './sounds.js';
import { Stage } from './stage.js';
import { tell } from './story.js';
import './view.css';

export function MarioView({ room }: ViewProps<MarioGame>): VNode {
  const mario = room.state;
  const dead = isDead(mario);
  const closed = room.status === 'finished';
  // An open room has no seats, and anyone may play.
  const playing = !closed && (room.seat !== null || room.seats.length === 0);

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
        <Scoreboard mario={mario}>
          <Score label="Power">{POWER_NAMES[mario.power]}</Score>
        </Scoreboard>
        <Stage room={room} />
        {(dead || closed || room.snapshot.next) && (
          <div class="mario-ending">
            {dead && !closed && (
              <p>
                <strong>Mario is dead.</strong> A found life brings him back.
              </p>
            )}
            <Rematch room={room} label="New game" allowed={dead || closed} />
          </div>
        )}
      </div>
      {playing && <Controls room={room} />}
      <Feed room={room} />
    </div>
  );
}
