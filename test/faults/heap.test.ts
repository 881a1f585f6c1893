import { once } from 'node:events';
import { expect, test } from 'vitest';
import { metric, sowing, stockClient } from '../support/client.js';
import { startServer } from '../support/server.js';
import { times } from '../support/times.js';

const PAIRS = 50;
const ROOMS = 1000;
const MAX_BYTES_PER_ROOM = 500;

async function playRound(url) {
  await times(PAIRS, async () => {
    const [ann, bo] = await times(2, () => stockClient(url));
    await times(ROOMS / PAIRS, async () => {
      const { id } = await ann.create({ game: 'kalah' });
      await ann.sit(id);
      await bo.sit(id);
      await ann.act(id, sowing(1));
    });
    for (const { socket } of [ann, bo]) socket.disconnect();
  });
  await expect.poll(() => metric(url, 'parlour_rooms'), { interval: 250 }).toBe(0);
}

test(
  'the heap levels off over three rounds of 1,000 rooms',
  { timeout: 240_000 },
  async ({ annotate }) => {
    const reporter = new URL('report-heap.js', import.meta.url).href;
    const { url, run } = await startServer({
      args: ['--no-rate-limit'],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: { ...process.env, NODE_OPTIONS: `--expose-gc --import=${reporter}` },
    });
    const heaps = [];
    while (heaps.length < 3) {
      await playRound(url);
      run.child.send('heap');
      heaps.push(...(await once(run.child, 'message')).slice(0, 1));
    }
    await annotate(`Heap after each round: ${heaps.map((bytes) => (bytes / 1e6).toFixed(2))} MB`);
    expect(await metric(url, 'parlour_actions_total')).toBe(3 * ROOMS);
    expect(heaps[2] - heaps[1]).toBeLessThan(ROOMS * MAX_BYTES_PER_ROOM);
  },
);
