import type { Amounts, OrchardOptions } from './settings.js';
import { Tree, type TreeSize } from './tree.js';

export const GROWTHS_PER_TRIM = 10;

export type TreeName = 'Pear' | 'Oak';

export interface OrchardTree extends TreeSize {
  name: TreeName;
}

export interface Orchard {
  options: OrchardOptions;
  /** When the countdown ends. The first growth is one interval later. */
  startsAt: number;
  /** Its gardener has yet to start it, and `startsAt` means nothing so far. */
  waiting?: true;
  /** How many growths there have been. */
  growths: number;
  trees: OrchardTree[];
}

/** What a tree really gained or lost: a trim cannot take more than there is. */
export interface OrchardEvent {
  type: 'grew' | 'trimmed';
  tree: TreeName;
  cm: number;
  branches: number;
}

export interface Growth {
  state: Orchard;
  events: OrchardEvent[];
}

export function plantOrchard(options: OrchardOptions, now: number): Orchard {
  const trees = [record('Pear', new Tree()), record('Oak', new Tree())];
  const orchard = { options, startsAt: now + options.delayMs, growths: 0, trees };
  return options.gardener ? { ...orchard, waiting: true } : orchard;
}

export function startOrchard({ options, growths, trees }: Orchard, now: number): Orchard {
  return { options, startsAt: now + options.delayMs, growths, trees };
}

export function isFullyGrown({ growths, options }: Orchard): boolean {
  return growths >= options.growths;
}

/** Counted from the start, so that one late growth never delays the next. */
export function nextGrowthAt(orchard: Orchard): number | null {
  if (orchard.waiting || isFullyGrown(orchard)) return null;
  return orchard.startsAt + (orchard.growths + 1) * orchard.options.intervalMs;
}

export function endsWithTrim(growths: number): boolean {
  return growths > 0 && growths % GROWTHS_PER_TRIM === 0;
}

export function growOrchard(orchard: Orchard): Growth {
  const growths = orchard.growths + 1;
  const amounts: Record<TreeName, Amounts> = {
    Pear: orchard.options.pear,
    Oak: orchard.options.oak,
  };
  const events: OrchardEvent[] = [];
  const trees = orchard.trees.map((before) => {
    const { name } = before;
    const tree = new Tree(before);
    tree.grow(amounts[name].growth);
    const grown = record(name, tree);
    events.push({ type: 'grew', tree: name, ...difference(grown, before) });
    if (!endsWithTrim(growths)) return grown;

    tree.trim(amounts[name].trim);
    events.push({ type: 'trimmed', tree: name, ...difference(grown, tree) });
    return record(name, tree);
  });
  return { state: { ...orchard, growths, trees }, events };
}

export function describeTree({ name, height, branches }: OrchardTree): string {
  return `${name} tree is now ${height}cm tall and has ${describeBranches(branches)}`;
}

export function describeBranches(branches: number): string {
  return branches === 1 ? '1 branch' : `${branches} branches`;
}

function record(name: TreeName, { height, branches, grown }: Tree): OrchardTree {
  return { name, height, branches, grown };
}

function difference(larger: TreeSize, smaller: TreeSize): { cm: number; branches: number } {
  return { cm: larger.height - smaller.height, branches: larger.branches - smaller.branches };
}
