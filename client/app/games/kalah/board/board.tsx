import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { opponent, sow, type Hole, type Side } from '../../../../../shared/games/kalah/board.js';
import type { KalahState } from '../../../../../shared/games/kalah/state.js';
import { count } from '../words.js';
import { facing, sameHole, still, stonesIn, type Frame } from './frames.js';
import { usePitInput } from './input.js';
import { layOut, type Layout } from './layout.js';
import { Stones } from './stones.js';
import './board.css';

export interface Mark extends Hole {
  kind: 'last' | 'played' | 'best' | 'mistake' | 'again' | 'capture' | 'end';
  /** A word or two, pinned to the hole. */
  label?: string;
}

export interface BoardProps {
  /** The position that pits are read out, previewed and played in. */
  state: KalahState;
  /** What to draw instead, in the middle of a move. */
  frame?: Frame | undefined;
  near: Side;
  names: [string, string];
  marks: Mark[];
  /** Makes the pits of the side to move playable. */
  onSow?: ((pit: number) => void) | undefined;
}

export function Board(props: BoardProps): VNode {
  const { near, state } = props;
  const pits = state.pits[0].length;
  const space = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  const [tallest, setTallest] = useState(Infinity);
  useLayoutEffect(() => {
    const element = space.current;
    if (!element) return undefined;
    const measure = (): void => {
      setWidth(element.clientWidth);
      setTallest(parseFloat(getComputedStyle(element).maxHeight));
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    addEventListener('resize', measure);
    measure();
    return () => {
      observer.disconnect();
      removeEventListener('resize', measure);
    };
  }, []);
  const layout = useMemo(() => layOut(pits, near, width, tallest), [pits, near, width, tallest]);
  return (
    <div ref={space} class="kalah-space">
      {width > 0 && <Wood {...props} layout={layout} />}
    </div>
  );
}

function Wood(props: BoardProps & { layout: Layout }): VNode {
  const { state, frame, near, names, layout, onSow } = props;
  const pits = state.pits[0].length;
  const holesOf = (side: Side): Hole[] =>
    Array.from({ length: pits + 1 }, (_, pit) => ({ side, pit }));
  const resting = still(state);
  const shown = frame ?? resting;
  const playable = (hole: Hole): boolean =>
    onSow !== undefined && hole.side === state.turn && stonesIn(resting, hole) > 0;
  const input = usePitInput(pits, near, (hole) => playable(hole) && onSow?.(hole.pit));

  const preview = !frame && input.pointed ? previewOf(state, input.pointed) : null;
  const taken = frame?.taken?.map((hole): Mark => ({ ...hole, kind: 'capture' }));
  const marks = [...(taken ?? preview?.marks ?? []), ...props.marks];

  function drawHole(hole: Hole): VNode {
    const { x, y, width, height } = layout.bowl(hole);
    const isStore = hole.pit === pits;
    const mark = marks.find((each) => sameHole(hole, each));
    const gain = preview?.path.filter((each) => sameHole(hole, each)).length;
    const label = [
      `${names[hole.side]}, ${isStore ? 'store' : `pit ${hole.pit + 1}`}`,
      [
        count(stonesIn(resting, hole), 'stone'),
        playable(hole) && !isStore && previewOf(state, hole)?.words,
      ]
        .filter(Boolean)
        .join(', '),
    ].join(': ');
    const box = {
      class: `kalah-hole ${isStore ? 'store' : 'pit'} ${hole.side === near ? 'near' : 'far'}`,
      style: {
        left: `${x - width / 2}px`,
        top: `${y - height / 2}px`,
        width: `${width}px`,
        height: `${height}px`,
      },
      'data-mark': mark?.kind,
      'aria-label': label,
    };
    const parts = (
      <span aria-hidden="true">
        <b class="count">{stonesIn(shown, hole)}</b>
        {!isStore && <span class="number">{hole.pit + 1}</span>}
        {mark?.label ? <span class="tag">{mark.label}</span> : null}
        {gain && !mark?.label ? <span class="tag gain">+{gain}</span> : null}
      </span>
    );
    return isStore ? (
      <div {...box} role="img">
        {parts}
      </div>
    ) : (
      <button {...box} {...input.forPit(hole)} type="button" aria-disabled={!playable(hole)}>
        {parts}
      </button>
    );
  }

  return (
    <div
      class="kalah-board"
      role="group"
      aria-label="Board"
      aria-busy={frame !== undefined}
      style={{
        width: `${layout.width}px`,
        height: `${layout.height}px`,
        '--pitch': `${layout.pitch}px`,
        '--stone': `${layout.stoneSize}px`,
      }}
    >
      {[...holesOf(near), ...holesOf(opponent(near))].map(drawHole)}
      <Stones frame={shown} holes={[...holesOf(0), ...holesOf(1)]} layout={layout} />
    </div>
  );
}

interface Preview {
  path: Hole[];
  marks: Mark[];
  words: string;
}

/** Any pit can be previewed, so that a player also sees what the opponent threatens. */
function previewOf(state: KalahState, { side, pit }: Hole): Preview | null {
  const { path, captured, again } = sow({ ...state, turn: side }, pit, state.capture);
  const last = path.at(-1);
  if (!last) return null;
  if (again) {
    return { path, marks: [{ ...last, kind: 'again', label: 'Again' }], words: 'moves again' };
  }
  if (captured > 0) {
    const marks: Mark[] = [
      { ...last, kind: 'capture', label: `Take ${captured}` },
      { ...facing(last, state.pits[0].length), kind: 'capture' },
    ];
    return { path, marks, words: `captures ${captured}` };
  }
  const words = `ends in ${last.side === side ? 'own' : 'opponent’s'} pit ${last.pit + 1}`;
  return { path, marks: [{ ...last, kind: 'end' }], words };
}
