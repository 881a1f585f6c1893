/** The depth of a bound that holds to the end of the game. */
export const PROVEN = 255;

export const MISSING = -1;
export const NO_PIT = 255;

const ENTRY_BYTES = 16;
const [LOWER, UPPER] = [4, 5];
const [LOWER_DEPTH, UPPER_DEPTH, PIT, EFFORT] = [12, 13, 14, 15];
const UNBOUNDED = 1000;

export class Table {
  private readonly keys: Float64Array;
  private readonly bounds: Int16Array;
  private readonly bytes: Uint8Array;
  private readonly shift: number;

  constructor(megabytes: number) {
    const buffer = new ArrayBuffer(megabytes * 2 ** 20);
    this.keys = new Float64Array(buffer);
    this.bounds = new Int16Array(buffer);
    this.bytes = new Uint8Array(buffer);
    this.shift = Math.clz32(buffer.byteLength / ENTRY_BYTES) + 1;
  }

  clear(): void {
    this.bytes.fill(0);
  }

  find(key: number): number {
    const entry = this.home(key);
    if (this.keys[entry * 2] === key) return entry;
    return this.keys[(entry ^ 1) * 2] === key ? entry ^ 1 : MISSING;
  }

  lower(entry: number): number {
    return this.bounds[entry * 8 + LOWER] ?? 0;
  }
  upper(entry: number): number {
    return this.bounds[entry * 8 + UPPER] ?? 0;
  }
  lowerDepth(entry: number): number {
    return this.bytes[entry * 16 + LOWER_DEPTH] ?? 0;
  }
  upperDepth(entry: number): number {
    return this.bytes[entry * 16 + UPPER_DEPTH] ?? 0;
  }
  pit(entry: number): number {
    return this.bytes[entry * 16 + PIT] ?? 0;
  }
  effort(entry: number): number {
    return this.bytes[entry * 16 + EFFORT] ?? 0;
  }

  claim(key: number, nodes: number): number {
    let entry = this.find(key);
    if (entry === MISSING) {
      entry = this.home(key);
      if (this.effort(entry ^ 1) < this.effort(entry)) entry ^= 1;
      this.keys[entry * 2] = key;
      this.bytes[entry * 16 + EFFORT] = 0;
      this.setLower(entry, -UNBOUNDED, 0, NO_PIT);
      this.setUpper(entry, UNBOUNDED, 0);
    }
    this.bytes[entry * 16 + EFFORT] = Math.max(this.effort(entry), 32 - Math.clz32(nodes));
    return entry;
  }

  setLower(entry: number, value: number, depth: number, pit: number): void {
    this.bounds[entry * 8 + LOWER] = value;
    this.bytes[entry * 16 + LOWER_DEPTH] = depth;
    this.bytes[entry * 16 + PIT] = pit;
  }

  setUpper(entry: number, value: number, depth: number): void {
    this.bounds[entry * 8 + UPPER] = value;
    this.bytes[entry * 16 + UPPER_DEPTH] = depth;
  }

  private home(key: number): number {
    return Math.imul(key | 0, 0x9e3779b1) >>> this.shift;
  }
}
