import type { Item } from '../mario/items.js';
import type { Dice } from './dice.js';
import { arc, BLOCK_HEIGHT, type Enemy, type Thing, type Unnumbered } from './things.js';
import { clamp, middleOf, TILE } from './units.js';

export const SECTION_TILES = 32;
/** A world remembers what is gone from a section as the bits of one small integer. */
export const THINGS_PER_SECTION = 30;
export const GROUND_HEIGHT = { min: 2, max: 5 };

/** A ledge carries from above and lets everything through from below. */
export type Tile = 'ground' | 'brick' | 'block' | 'ledge';

export interface Section {
  /** Each column's tiles from the bottom up. */
  columns: (Tile | undefined)[][];
  things: Thing[];
}

/**
 * Lays a section from left to right. Things are placed `ahead` tiles to the right of the last
 * column laid and `up` tiles above the present ground.
 */
export class Builder {
  readonly #columns = Array.from({ length: SECTION_TILES }, (): (Tile | undefined)[] => []);
  readonly #things: Unnumbered[] = [];
  readonly #coins: Unnumbered[] = [];
  #laid = 0;

  constructor(
    readonly index: number,
    /** From 0 to 100. */
    readonly difficulty: number,
    readonly dice: Dice,
    public height: number,
  ) {}

  get room(): number {
    return SECTION_TILES - this.#laid;
  }

  /** The whole number between two ends that suits the difficulty. */
  scaled(easy: number, hard: number): number {
    return easy + Math.round(((hard - easy) * this.difficulty) / 100);
  }

  ground(tiles: number, up = 0): void {
    for (let n = 0; n < tiles; n++) {
      for (let row = 0; row < this.height + up; row++) this.#set(0, row, 'ground');
      this.#laid++;
    }
  }

  gap(tiles: number): void {
    this.#laid += tiles;
  }

  climb(tiles: number): void {
    this.height = clamp(this.height + tiles, GROUND_HEIGHT.min, GROUND_HEIGHT.max);
  }

  /** Its top is `up` tiles above the ground. */
  ledge(ahead: number, up: number, tiles: number): void {
    for (let n = 0; n < tiles; n++) this.#set(ahead + n, this.height + up - 1, 'ledge');
  }

  brick(ahead: number, up: number): void {
    this.#set(ahead, this.height + up, 'brick');
  }

  block(ahead: number, item: Item | null): void {
    this.#set(ahead, this.height + BLOCK_HEIGHT, 'block');
    this.#things.push({ kind: 'block', item, ...this.#point(ahead, BLOCK_HEIGHT) });
  }

  prize(ahead: number, up: number, item: Item): void {
    this.#things.push({ kind: 'prize', item, ...this.#point(ahead, up) });
  }

  /** A row of coins, arched by `peak` tiles in the middle to show the way to jump. */
  coins(ahead: number, up: number, count: number, peak = 0): void {
    for (let n = 0; n < count; n++) {
      const { x, y } = this.#point(ahead + n, up);
      this.#coins.push({ kind: 'coin', x, y: y + arc(n + 1, count + 1, peak * TILE) });
    }
  }

  enemy(species: Enemy['species'], ahead: number, up: number, range: number, rise = 0): void {
    this.#things.push({
      kind: 'enemy',
      species,
      ...this.#point(ahead, up),
      range: range * TILE,
      rise: rise * TILE,
      speed: this.scaled(22, 55) + this.dice.roll(0, 8),
      phase: this.dice.roll(0, 999),
    });
  }

  finish(): Section {
    this.ground(this.room);
    const things = [...this.#things, ...this.#coins].slice(0, THINGS_PER_SECTION);
    const firstId = this.index * THINGS_PER_SECTION;
    return {
      columns: this.#columns,
      things: things.map((thing, n) => ({ ...thing, id: firstId + n })),
    };
  }

  #point(ahead: number, up: number): { x: number; y: number } {
    const column = this.index * SECTION_TILES + this.#laid + ahead;
    return { x: middleOf(column), y: (this.height + up) * TILE };
  }

  #set(ahead: number, row: number, tile: Tile): void {
    const column = this.#columns[this.#laid + ahead];
    if (!column) throw new RangeError('A feature is wider than it says.');
    column[row] = tile;
  }
}
