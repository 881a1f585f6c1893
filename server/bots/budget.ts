export const BUDGET_MS = { least: 10, most: 300 };

/** How soon after it was asked for a move should be there. */
const ANSWER_MS = 500;

/**
 * How long a bot should think: its share of the time that is left. Counting what it has waited
 * keeps the last of a crowd from thinking at leisure, when they are the latest already.
 */
export function budgetMs(waitedMs: number, crowdPerCore: number): number {
  const shareMs = Math.floor((ANSWER_MS - waitedMs) / crowdPerCore);
  return Math.min(Math.max(shareMs, BUDGET_MS.least), BUDGET_MS.most);
}
