/** Heights are whole centimetres, and never below 0. */
export class Plant {
  height: number;

  constructor({ height = 0 }: { height?: number } = {}) {
    this.height = wholeNumber(height);
  }

  increaseHeight(amount: number): void {
    this.height += wholeNumber(amount);
  }

  decreaseHeight(amount: number): void {
    this.height = Math.max(0, this.height - wholeNumber(amount));
  }
}

export function wholeNumber(value: unknown): number {
  if (typeof value !== 'number') {
    throw new TypeError(`Expected a whole number, but got a value of type ${typeof value}.`);
  }
  if (!Number.isSafeInteger(value) || value < 0) {
    throw new RangeError(`Expected a whole number of 0 or more, but got ${value}.`);
  }
  return value;
}
