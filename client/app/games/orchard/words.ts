import { describeBranches, type OrchardTree } from '../../../../shared/games/orchard/rules.js';

export function describeSize({ height, branches }: OrchardTree): string {
  return `${height} cm, ${describeBranches(branches)}`;
}

export function describeGrowths(growths: number): string {
  return growths === 1 ? '1 growth' : `${growths} growths`;
}

export function describeDuration(ms: number): string {
  if (ms <= 90_000) return `${ms / 1000} s`;
  const minutes = Math.round(ms / 60_000);
  return minutes <= 90 ? `${minutes} min` : `${Math.round(minutes / 60)} h`;
}
