import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { showBoard } from './in-sight.js';
import type { Move } from './moves.js';
import { moveInWords, type Cast } from './words.js';

interface MoveListProps {
  cast: Cast;
  moves: Move[];
  /** The index of the move to light and keep in sight. The default is the last. */
  current?: number;
  /** A remark on each move, such as that it was a mistake. */
  remarks?: ({ sign: string; word: string } | undefined)[];
  onPick: (index: number) => void;
}

/** A score sheet. A cell holds a whole turn, which may be several moves. */
export function MoveList({ cast, moves, current, remarks, onPick }: MoveListProps): VNode {
  const sheet = useRef<HTMLDivElement>(null);
  const lit = Math.min(current ?? Infinity, moves.length - 1);
  useLayoutEffect(() => {
    const box = sheet.current;
    const button = box?.querySelector<HTMLElement>('[tabindex="0"]');
    if (!box || !button) return undefined;
    if (box.contains(document.activeElement)) button.focus({ preventScroll: true });
    // Unlike `scrollIntoView`, this leaves the page where it is.
    const observer = new ResizeObserver(() => {
      const below = button.getBoundingClientRect().top - box.getBoundingClientRect().top;
      box.scrollTop += below - box.clientHeight / 2;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [lit]);

  const rounds: [ComponentChildren[], ComponentChildren[]][] = [];
  moves.forEach((move, index) => {
    if (index === 0 || move.seat < (moves[index - 1]?.seat ?? 0)) rounds.push([[], []]);
    const remark = remarks?.[index];
    rounds.at(-1)?.[move.seat].push(
      <button
        type="button"
        tabIndex={index === lit ? 0 : -1}
        aria-current={index === (current ?? lit)}
        aria-label={`${moveInWords(cast, move)}${remark ? `, ${remark.word}` : ''}`}
        data-remark={remark?.word}
        onClick={() => {
          // First, so that the browser's Back also returns to the board.
          showBoard();
          onPick(index);
        }}
      >
        {move.pit + 1}
        {move.captured > 0 && <small>×{move.captured}</small>}
        {remark?.sign}
      </button>,
    );
  });

  return (
    <div class="kalah-moves" ref={sheet}>
      <table aria-label="Moves">
        <thead>
          <tr>
            <th>
              <span class="visually-hidden">Round</span>
            </th>
            {cast.names.map((name, side) => (
              <th key={side} class="kalah-side" data-side={side}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rounds.map(([first, second], round) => (
            <tr key={round}>
              <th scope="row">{round + 1}.</th>
              <td>{first}</td>
              <td>{second}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {moves.length === 0 && <p class="muted small">No moves yet.</p>}
    </div>
  );
}
