import { Plant, wholeNumber } from './plant.js';

export const CM_PER_BRANCH = 10;

export interface TreeSize {
  height: number;
  branches: number;
  /** All the growth so far. A trim does not set it back, so it decides when a branch is due. */
  grown: number;
}

export class Tree extends Plant implements TreeSize {
  branches: number;
  grown: number;

  constructor({ height = 0, branches = 0, grown = 0 }: Partial<TreeSize> = {}) {
    super({ height });
    this.branches = wholeNumber(branches);
    this.grown = wholeNumber(grown);
  }

  grow(amount: number): void {
    this.increaseHeight(amount);
    this.branches += Math.floor(((this.grown % CM_PER_BRANCH) + amount) / CM_PER_BRANCH);
    this.grown += amount;
  }

  trim(amount: number): void {
    this.decreaseHeight(amount);
    this.branches = Math.max(0, this.branches - 1);
  }
}
