import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { sdk } from '../../support/sdk.js';
import { startServer } from '../../support/server.js';

test('a module’s searchBot plays a game to its end', { tags: 'slow' }, async () => {
  const module = fileURLToPath(new URL('countdown.js', import.meta.url));
  const client = sdk((await startServer({ args: ['--game', module] })).url);
  const { id } = await client.create({ game: 'countdown', bots: { 1: 'hard' } });
  const room = await client.join(id, { as: 'player', name: 'Ann' });
  while (room.status !== 'finished') {
    await room.act({ take: 1 });
    await expect.poll(() => room.status === 'finished' || room.state.turn === 0).toBe(true);
  }
  expect(room.state.pile).toBeLessThanOrEqual(0);
  expect(room.snapshot.result).toEqual({ winners: [1 - room.state.turn] });
});
