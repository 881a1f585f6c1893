import type { ComponentChildren, VNode } from 'preact';
import { MODES } from '../../../../shared/games/mario/modes.js';
import { POINTS_PER_LIFE, type Mario } from '../../../../shared/games/mario/state.js';
import { COIN, ITEM_ART, type Sprite } from './art.js';
import { SpriteIcon } from './drawing.js';
import './scoreboard.css';

interface ScoreProps {
  label: string;
  sprite?: Sprite;
  children: ComponentChildren;
}

export function Score({ label, sprite, children }: ScoreProps): VNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>
        {sprite && <SpriteIcon sprite={sprite} />}
        {children}
      </dd>
    </div>
  );
}

/** Lives, points and reanimations, followed by any `Score`s among the children. */
export function Scoreboard({
  mario,
  children,
}: {
  mario: Mario;
  children?: ComponentChildren;
}): VNode {
  return (
    <dl class="scoreboard">
      <Score label="Lives" sprite={ITEM_ART.life}>
        {mario.lives ?? (
          <span role="img" aria-label="endless">
            ∞
          </span>
        )}
      </Score>
      <Score label="Points" sprite={COIN}>
        {mario.points}
        <small>/{POINTS_PER_LIFE}</small>
      </Score>
      {MODES[mario.mode].reanimates && <Score label="Reanimations">{mario.reanimations}</Score>}
      {children}
    </dl>
  );
}
