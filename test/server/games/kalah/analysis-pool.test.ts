import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../../../server/app/package.js';
import { AnalysisPool } from '../../../../server/games/kalah/analysis-pool.js';
import { startPosition } from '../../../../shared/games/kalah/board.js';

test('a caller who hangs up as the answer arrives does not end the process', async () => {
  const pool = new AnalysisPool(builtFile('server/games/kalah/analysis-worker.js'));
  onTestFinished(() => pool.close());
  const job = { position: startPosition(3, 1), capture: 'always', timeMs: 10 };
  const analyse = ({ signal } = new AbortController()) => pool.analyse(job, 'caller', signal);
  await analyse();

  const caller = new AbortController();
  const abandoned = analyse(caller);
  // While this thread is blocked, the answer is sent but not read.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
  caller.abort();
  await expect(abandoned).rejects.toThrow('hung up');
  expect(await analyse()).toHaveProperty('pit');
});
