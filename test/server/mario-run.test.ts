/** @module-tag slow */
import { expect, test } from 'vitest';
import { http, stockClient } from '../support/client.js';
import { startServer } from '../support/server.js';

test('a stock client runs with plain inputs, and a crash leaves the run paused', async () => {
  const server = await startServer();
  const player = await stockClient(server.url);
  const { id, state } = await player.create({ game: 'mario-run' });
  await player.sit(id);
  await player.act(id, { type: 'input', left: false, right: true, jump: false, shoot: false });
  await expect.poll(() => player.updates.at(-1)?.state.x).toBeGreaterThan(state.x);

  await server.stop();
  await server.start();
  const room = async () => (await http(`${server.url}/api/rooms/${id}`)).body.room;
  await expect.poll(room).toMatchObject({
    status: 'playing',
    state: { tick: 180, pausesAt: 180, mario: { lives: 3 } },
  });
});
