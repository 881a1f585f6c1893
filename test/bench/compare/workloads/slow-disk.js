import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { tsImport } from 'tsx/esm/api';
import { contest, each, FEW_SAMPLES } from '../contest.js';
import { only } from '../servers.js';
import { STEP, worldGame, worldTable } from '../tables.js';

const SYNC_MS = 10;
const INPUTS_A_SECOND = 20;
const SECONDS = 4;

/** Inputs go out by the clock, answered or not, as a player's do. So a backlog shows as delay. */
async function sendInputs({ players }) {
  const rate = players.length * INPUTS_A_SECOND;
  const delays = createHistogram();
  const answers = [];
  const startedAt = performance.now();
  for (let n = 0; n < rate * SECONDS; n++) {
    await sleep(Math.max(0, startedAt + (n * 1000) / rate - performance.now()));
    const sentAt = performance.now();
    const record = () => delays.record(Math.ceil((performance.now() - sentAt) * 1000));
    answers.push(players[n % players.length].act(STEP).then(record));
  }
  await Promise.all(answers);
  return { p50: delays.percentile(50) / 1000, p99: delays.percentile(99) / 1000 };
}

export async function slowDisk(names) {
  const support = await tsImport('../../../support/slow-disk.ts', import.meta.url);
  const folder = mkdtempSync(join(tmpdir(), 'parlour-bench-'));
  const { env } = support.slowDisk(folder, SYNC_MS);
  const game = worldGame(500);
  const entries = each(only(names, 'parlour'), (server) => worldTable(server, game), { game, env });
  const by = await contest(entries, sendInputs, { samples: FEW_SAMPLES });
  rmSync(folder, { recursive: true });
  return {
    '8 players at 20 inputs a second, sync of 10 ms: answer, p50, ms': by(({ p50 }) => p50),
    '… p99, ms': by(({ p99 }) => p99),
  };
}
