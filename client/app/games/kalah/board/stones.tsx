import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Hole } from '../../../../../shared/games/kalah/board.js';
import { stonesIn, type Frame } from './frames.js';
import type { Bowl, Layout } from './layout.js';
import { pile, type Pile } from './pile.js';

interface StonesProps {
  frame: Frame;
  holes: Hole[];
  layout: Layout;
}

/** Each stone keeps its element from frame to frame, so a CSS transition carries it along. */
export function Stones({ frame, holes, layout }: StonesProps): VNode {
  const groups = useRef<number[][]>([]);
  const piles = useMemo(() => new Map<string, Pile>(), [layout]);
  const counts = holes.map((hole) => stonesIn(frame, hole));
  groups.current = regroup(groups.current, [...counts, frame.hand?.stones ?? 0]);

  function pileIn(bowl: Bowl, count: number): Pile {
    const key = `${count} ${bowl.height}`;
    const found = piles.get(key) ?? pile(count, bowl, layout.stoneSize);
    piles.set(key, found);
    return found;
  }

  const stones: VNode[] = [];
  groups.current.forEach((ids, group) => {
    const held = group === holes.length;
    const hole = held ? frame.hand?.over : holes[group];
    if (!hole) return;
    const bowl = layout.bowl(hole);
    const { size, spots } = pileIn(bowl, ids.length);
    const scale = (size / layout.stoneSize) * (held ? 1.15 : 0.95);
    spots.forEach((spot, index) => {
      const id = ids[index] ?? 0;
      const x = bowl.x + spot.x + Math.sin(id * 7) * size * 0.04;
      const y = bowl.y + spot.y + Math.cos(id * 11) * size * 0.04 - (held ? layout.stoneSize : 0);
      stones[id] = (
        <i
          key={id}
          class={held ? 'kalah-stone held' : 'kalah-stone'}
          style={{ transform: `translate(${x}px, ${y}px) scale(${scale})` }}
        />
      );
    });
  });
  return <div>{stones}</div>;
}

/** Moves as few stones as it can, so that each group has its count. */
function regroup(groups: number[][], counts: number[]): number[][] {
  const spare = groups.flatMap((ids, group) => ids.slice(counts[group]));
  let fresh = groups.flat().length;
  return counts.map((count, group) =>
    Array.from({ length: count }, (_, index) => groups[group]?.[index] ?? spare.pop() ?? fresh++),
  );
}
