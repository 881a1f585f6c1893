import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { opponent, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { takebackFor } from '../../../../shared/games/kalah/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { TaskButton } from '../../kit/index.js';
import { taskOf } from './acting.js';
import { castOf } from './words.js';

interface ControlsProps extends ViewProps<Kalah> {
  /** The side that this viewer acts for. */
  side: Side;
}

/** What a player can do besides sowing. Each button keeps its place while it cannot be used. */
export function Controls({ room, side }: ControlsProps): VNode {
  const { state } = room;
  const { drawOffer, takebackOffer } = state;
  const { open } = room.snapshot;
  const [resigning, setResigning] = useState<boolean>();
  // On a shared screen, the question is not passed on to the next player.
  useLayoutEffect(() => setResigning(undefined), [side]);
  const safe = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (resigning !== undefined) safe.current?.focus();
  }, [resigning]);
  const toggle = (label: string): VNode => (
    <button type="button" class="button small" ref={safe} onClick={() => setResigning(!resigning)}>
      {label}
    </button>
  );

  if (resigning) {
    return (
      <Question text={open ? `Resign for ${castOf(room).names[side]}?` : 'Resign this game?'}>
        <TaskButton class="danger small" task={taskOf(room, 'resign')}>
          Yes, resign
        </TaskButton>
        {toggle('Keep playing')}
      </Question>
    );
  }
  return (
    <div class="kalah-controls" role="group" aria-label="Game">
      {state.past && (
        <TaskButton
          class="small"
          disabled={takebackOffer !== undefined || !takebackFor(state, side)}
          task={taskOf(room, 'offer-takeback')}
        >
          {takebackOffer === side ? 'Takeback asked' : 'Take back'}
        </TaskButton>
      )}
      {!room.seats[opponent(side)]?.bot && (
        <TaskButton
          class="small"
          disabled={drawOffer !== undefined}
          task={taskOf(room, 'offer-draw')}
        >
          {drawOffer === side ? 'Draw offered' : 'Offer a draw'}
        </TaskButton>
      )}
      {toggle('Resign')}
      {state.unmoved && (
        <TaskButton class="small" task={taskOf(room, 'abort')}>
          Abort
        </TaskButton>
      )}
    </div>
  );
}

function Question({ text, children }: { text: string; children: ComponentChildren }): VNode {
  return (
    <div
      class="kalah-prompt"
      role="group"
      aria-label={text}
      // The second half of the double click that asked must not answer.
      onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
    >
      <p>{text}</p>
      <div class="row">{children}</div>
    </div>
  );
}
