import type { Analysis, AnalysisRequest } from '../../../shared/games/kalah/analysis.js';
import { Engine } from './engine/engine.js';
import { TO_THE_END } from './engine/table.js';

/** The rest of the time goes to following the best line. */
const THINKING_SHARE = 0.95;

/** About what a search fills, so that a short one does not pay to clear a large table. */
const TABLE_BYTES_PER_MS = 32 * 1024;

const memory = new Uint8Array(64 * 2 ** 20);

export function analyse({ position, capture, timeMs }: Required<AnalysisRequest>): Analysis {
  const start = performance.now();
  const table = memory.subarray(0, 2 ** Math.ceil(Math.log2(timeMs * TABLE_BYTES_PER_MS)));
  const engine = new Engine(position.pits[0].length, capture, table);
  const verdict = engine.think(position, start + timeMs * THINKING_SHARE);
  return {
    value: verdict.value,
    exact: verdict.depth === TO_THE_END,
    pit: verdict.pit,
    line: engine.line(position, verdict, start + timeMs),
  };
}
