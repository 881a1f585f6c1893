import type { VNode } from 'preact';
import type { TreeName } from '../../../../shared/games/orchard/rules.js';
import { arrangeBranches, crowding } from './branches.js';
import { SPECIES, type Species } from './species.js';

/** Below this height a tree still shows its first two leaves. */
const SEEDLING_HEIGHT = 30;
const BRANCHES_FOR_FRUIT = 4;

interface TreeProps {
  name: TreeName;
  /** In the units of the scene. */
  height: number;
  branches: number;
}

/** Stands on the origin. Its parts are placed with CSS transforms, so that they can glide. */
export function TreeDrawing({ name, height, branches }: TreeProps): VNode {
  const species = SPECIES[name];
  const { bark, greens, tuftScale } = species;
  const slimming = 1 - 0.55 * crowding(branches);
  const limbs = arrangeBranches(species, branches);
  const tips = [{ x: 0, y: 10 * tuftScale * slimming - 100 }, ...limbs.map(({ tip }) => tip)];
  const atTips = (part: (n: number) => VNode): VNode[] =>
    tips.map(({ x, y }, n) => (
      <g
        key={n}
        class="part tip"
        style={{ transform: `translate(${x}px, ${y}px) scale(${slimming})` }}
      >
        <g>{part(n)}</g>
      </g>
    ));

  return (
    <g class="tree">
      <g class="part" style={{ transform: `scale(${height / 100})` }}>
        <ellipse rx="24" ry="2.5" opacity="0.14" />
        {atTips(() => (
          <path
            d={species.tuft}
            fill={greens[0]}
            transform={`translate(0 2) scale(${tuftScale * 1.12})`}
          />
        ))}
        {limbs.map(({ side, height: y, angle, length }, n) => (
          <g
            key={n}
            class="part branch"
            style={{
              transform: `translateY(${-y}px) scaleX(${side}) rotate(${-angle}deg) scale(${length / 30}, ${0.8 * slimming ** 2})`,
            }}
          >
            <path d={species.limb} fill={bark} />
          </g>
        ))}
        <path d={species.trunk} fill={bark} />
        {atTips((n) => (
          <Foliage
            species={species}
            turn={n * 137}
            fruit={branches >= BRANCHES_FOR_FRUIT && n > 0}
          />
        ))}
      </g>
      {height > 0 && (
        <g
          class="part"
          style={{
            transform: `translateY(${-height * 0.8}px) scale(${height < SEEDLING_HEIGHT ? 1.5 : 0})`,
          }}
        >
          <Leaves species={species} angles={[-55, 55]} fill={greens[0]} />
        </g>
      )}
    </g>
  );
}

function Foliage({
  species,
  turn,
  fruit,
}: {
  species: Species;
  turn: number;
  fruit: boolean;
}): VNode {
  const [shade, green, light] = species.greens;
  const lean = (turn % 60) - 30;
  return (
    <>
      <g transform={`scale(${species.tuftScale * 0.72})`}>
        <path d={species.tuft} fill={shade} transform="translate(0 1.6)" />
        <path d={species.tuft} fill={green} />
      </g>
      <g transform="translate(-1 -1) scale(0.75)">
        <Leaves species={species} angles={[lean - 45, lean + 35]} fill={light} />
      </g>
      {fruit && (
        <g class="fruit" transform={`translate(${lean / 6} 2.5)`}>
          {species.fruit.map(({ d, fill }) => (
            <path key={d} d={d} fill={fill} />
          ))}
        </g>
      )}
    </>
  );
}

function Leaves({
  species,
  angles,
  fill,
}: {
  species: Species;
  angles: number[];
  fill: string;
}): VNode {
  return (
    <>
      {angles.map((angle) => (
        <path key={angle} d={species.leaf} fill={fill} transform={`rotate(${angle})`} />
      ))}
    </>
  );
}

/** A branch that was cut off, as long as a limb and lying along the x axis. */
export function Cutting({ name }: { name: TreeName }): VNode {
  const species = SPECIES[name];
  return (
    <>
      <path d={species.limb} fill={species.bark} />
      <g transform="translate(28 0) scale(1.2)">
        <Leaves species={species} angles={[10, 60, 110]} fill={species.greens[2]} />
      </g>
    </>
  );
}
