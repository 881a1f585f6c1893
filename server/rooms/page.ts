import { SIZES } from '../limits/limits.js';

/** A list for one answer, which large states make shorter. */
export class Page<Item> {
  readonly items: Item[] = [];
  #bytes = 0;

  constructor(private readonly maxBytes = SIZES.pageBytes) {}

  /** False if the page is full. The first item always fits, so that a reader gets on. */
  add(item: Item, json: string): boolean {
    this.#bytes += Buffer.byteLength(json);
    const fits = this.items.length === 0 || this.#bytes <= this.maxBytes;
    if (fits) this.items.push(item);
    return fits;
  }
}
