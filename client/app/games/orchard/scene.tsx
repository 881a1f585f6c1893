import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type {
  Orchard,
  OrchardEvent,
  OrchardTree,
  TreeName,
} from '../../../../shared/games/orchard/rules.js';
import { CM_PER_BRANCH } from '../../../../shared/games/orchard/tree.js';
import { branchesToDraw } from './branches.js';
import { forecastPeak, rulerMarks } from './forecast.js';
import { GROUND, Meadow } from './meadow.js';
import { Cutting, TreeDrawing } from './tree-drawing.js';
import { describeSize } from './words.js';
import './scene.css';

const TALLEST = 255;
/** Keeps a tree of a few centimetres from filling the scene. */
const LEAST_SCALE_CM = 30;
const PLACES = { Pear: 142, Oak: 334 };
const MOST_CUTTINGS = 5;
const LONGEST_GLIDE_MS = 700;

interface SceneProps {
  orchard: Orchard;
  /** A trim that is recent enough to show, and the growth that it followed. */
  trim: { growths: number; events: OrchardEvent[] } | undefined;
}

export function Scene({ orchard: { options, trees }, trim }: SceneProps): VNode {
  // A room's options never change, though each update brings a new copy.
  const peak = useMemo(() => forecastPeak(options), []);
  const topCm = Math.max(peak.height, LEAST_SCALE_CM);
  const perCm = TALLEST / topCm;
  const cutFrom = (name: TreeName): OrchardEvent | undefined =>
    trim?.events.find(({ type, tree }) => type === 'trimmed' && tree === name);
  return (
    <svg
      class="orchard-scene"
      viewBox="0 0 480 320"
      role="img"
      aria-label={trees.map((tree) => `${tree.name} tree: ${describeSize(tree)}.`).join(' ')}
      style={{ '--glide': `${Math.min(options.intervalMs, LONGEST_GLIDE_MS)}ms` }}
    >
      <Meadow />
      {rulerMarks(topCm).map((cm) => (
        <g key={cm} class="mark" transform={`translate(0 ${GROUND - cm * perCm})`}>
          <path d="M0 0h480" />
          <text x="6" y="-4">{`${cm} cm`}</text>
        </g>
      ))}
      {trees.map((tree) => {
        const { name } = tree;
        const height = tree.height * perCm;
        return (
          <g key={name} data-tree={name} transform={`translate(${PLACES[name]} ${GROUND})`}>
            <path d="M-22 3q22-12 44 0q-22 5-44 0z" fill="var(--wood-dark)" />
            <TreeDrawing
              name={name}
              height={height}
              branches={branchesToDraw(tree.branches, peak.branches)}
            />
            <Cuttings tree={tree} fallFrom={cutFrom(name)?.branches ? height * 0.7 : 0} />
          </g>
        );
      })}
      {trees.map(({ name, height }) => {
        const cut = cutFrom(name);
        const place = `translate(${PLACES[name] + 24} ${GROUND - Math.max(height * perCm - 2, 24)})`;
        return cut && <Shears key={`${name} ${trim?.growths ?? 0}`} cm={cut.cm} place={place} />;
      })}
    </svg>
  );
}

/** The branches that trims have taken lie by the tree. The newest falls there. */
function Cuttings({ tree, fallFrom }: { tree: OrchardTree; fallFrom: number }): VNode {
  const cut = Math.floor(tree.grown / CM_PER_BRANCH) - tree.branches;
  const shown = Array.from({ length: Math.min(cut, MOST_CUTTINGS) }, (_, back) => cut - 1 - back);
  return (
    <>
      {shown.map((n) => {
        const place = n % MOST_CUTTINGS;
        return (
          <g
            key={n}
            transform={`translate(${place % 2 ? -14 - place * 7 : 16 + place * 5} ${8 + place * 3.5}) scale(${place % 2 ? -1 : 1} 1)`}
          >
            <g
              class={fallFrom > 0 && n === cut - 1 ? 'cutting falling' : 'cutting'}
              style={{ '--from': `${-fallFrom}px` }}
            >
              <Cutting name={tree.name} />
            </g>
          </g>
        );
      })}
    </>
  );
}

function Shears({ cm, place }: { cm: number; place: string }): VNode {
  const blade = (
    <g class="blade">
      <path d="M-20-1L3-3v5z" fill="#8f9ba6" />
      <path d="M2 0l7 2a4.5 4.5 0 1 1 0 .1" fill="none" stroke="var(--accent)" stroke-width="2.5" />
    </g>
  );
  return (
    <g class="shears" transform={place}>
      {blade}
      <g transform="scale(1 -1)">{blade}</g>
      <text x="24" y="5">{`−${cm} cm`}</text>
    </g>
  );
}
