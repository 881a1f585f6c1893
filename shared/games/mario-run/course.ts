import { ITEM_IDS, type Item } from '../mario/items.js';
import { Builder, GROUND_HEIGHT, SECTION_TILES, type Section, type Tile } from './builder.js';
import { Dice } from './dice.js';
import { FEATURES, offer, warmUp } from './features.js';
import type { Thing } from './things.js';
import { middleOf, TILE, tileOf, type Point } from './units.js';

/** Every section starts with this much level ground that no enemy reaches. */
const SAFE_TILES = 4;
const CHECKPOINT_COLUMN = 1;
const HARDEST_SECTION = 50;
/** A course with a finish is short, so it grows to this difficulty over its length. */
const DIFFICULTY_AT_FINISH = 35;
const SECTIONS_KEPT = 16;

export const START_X = middleOf(CHECKPOINT_COLUMN);

export const sectionOf = (x: number): number => Math.floor(tileOf(x) / SECTION_TILES);

/** The course of a seed. Any section is made without making those before it. */
export class Course {
  readonly #sections = new Map<number, Section>();

  constructor(
    readonly seed: number,
    /** The tiles to the finish, in whole sections. The last is as safe as the first. */
    readonly length = Infinity,
  ) {}

  section(index: number): Section {
    let section = this.#sections.get(index);
    if (!section) {
      if (this.#sections.size >= SECTIONS_KEPT) this.#sections.clear();
      section = buildSection(this, index);
      this.#sections.set(index, section);
    }
    return section;
  }

  /** A column's tiles from the bottom up. */
  column(column: number): readonly (Tile | undefined)[] {
    if (column < 0) return [];
    return this.section(Math.floor(column / SECTION_TILES)).columns[column % SECTION_TILES] ?? [];
  }

  /** The things of every section that reaches between two values of `x`. */
  things(from: number, to: number): readonly Thing[] {
    const first = Math.max(0, sectionOf(from));
    let { things } = this.section(first);
    for (let index = first + 1; index <= sectionOf(to); index++) {
      things = things.concat(this.section(index).things);
    }
    return things;
  }

  checkpoint(section: number): Point {
    const column = section * SECTION_TILES + CHECKPOINT_COLUMN;
    return { x: middleOf(column), y: this.column(column).length * TILE };
  }
}

function difficultyOf(index: number, length: number): number {
  const endless = (100 * index) / HARDEST_SECTION;
  const towardsFinish = (DIFFICULTY_AT_FINISH * index * SECTION_TILES) / length;
  return Math.min(100, Math.floor(Math.max(endless, towardsFinish)));
}

function buildSection({ seed, length }: Course, index: number): Section {
  const dice = new Dice(seed, index);
  const difficulty = difficultyOf(index, length);
  const sectionsLeft = length / SECTION_TILES - index;
  const height = GROUND_HEIGHT.min + (index < 2 || sectionsLeft <= 1 ? 0 : dice.roll(0, 2));
  const at = new Builder(index, difficulty, dice, height);
  at.ground(SAFE_TILES);
  if (index === 0 || sectionsLeft === 1) warmUp(at);
  if (index === 0 || sectionsLeft <= 1) return at.finish();
  const item = itemOf(seed, index);
  if (item) offer(at, item);
  for (const feature of dice.shuffled(FEATURES)) {
    const [easiest, hardest] = feature.between;
    const suits = easiest <= difficulty && difficulty <= hardest;
    if (suits && feature.width <= at.room) feature.build(at);
  }
  return at.finish();
}

/** Every other section has an item: a mushroom first, then all of them in turn, shuffled. */
function itemOf(seed: number, index: number): Item | undefined {
  if (index % 2 === 0) return undefined;
  if (index === 1) return 'mushroom';
  const dealt = (index - 3) / 2;
  const deck = new Dice(seed, -1, Math.floor(dealt / ITEM_IDS.length)).shuffled(ITEM_IDS);
  return deck[dealt % deck.length];
}
