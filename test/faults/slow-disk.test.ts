import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { http, seatedKalah, sowing, stockClient } from '../support/client.js';
import { lacks } from '../support/programs.js';
import { sdk, sitIn } from '../support/sdk.js';
import { startServer, temporaryFolder } from '../support/server.js';
import { compiler, slowDisk } from '../support/slow-disk.js';

const STALL_MS = 6000;
const DOWN = { status: 503, body: { status: 'DOWN' } };
const UP = { status: 200, body: { status: 'UP' } };

/** A server whose disk has just stalled in the sync of a move. */
async function stallInMove() {
  const disk = slowDisk(temporaryFolder());
  const server = await startServer({ env: { ...process.env, ...disk.env } });
  const { id, players } = await seatedKalah(server.url);
  const client = sdk(server.url);
  const mario = await sitIn(client, 'mario');
  const idle = await client.create({ game: 'kalah' });
  disk.stall();
  const move = { answered: false, answer: players[0].act(id, sowing(1)) };
  move.answer.then(() => (move.answered = true)).catch(() => undefined);
  await expect.poll(disk.holdsSync).toBe(true);
  return { ...server, disk, id, players, client, mario, idle, move };
}

describe.skipIf(lacks(compiler, 'install gcc, on Linux'))('a disk that stalls', () => {
  test('holds up moves and nothing else, and disconnects nobody', async () => {
    const { url, disk, id, players, client, mario, idle, move } = await stallInMove();
    const changes = [];
    client.onChange(() => changes.push(client.connected));
    const collected = mario.act({ type: 'collect', points: 1 });
    const stalled = sleep(STALL_MS);

    await players[0].must('server:time', {});
    expect(await (await fetch(url)).text()).toContain('<base href=');
    expect((await http(`${url}/api/rooms`)).body.rooms).toContainEqual(
      expect.objectContaining({ id, seq: 2 }),
    );
    expect((await (await stockClient(url)).watch(idle.id)).ok).toBe(true);
    expect(await http(`${url}/health`)).toEqual(DOWN);
    // The SDK gives up on a silent server in less time than this.
    await stalled;
    expect(move.answered).toBe(false);
    expect(players[1].updates.filter(({ seq }) => seq > 2)).toEqual([]);

    disk.resume();
    expect(await move.answer).toEqual({ ok: true, seq: 3 });
    await collected;
    await expect.poll(() => http(`${url}/health`)).toEqual(UP);
    expect(changes).toEqual([]);
  });

  test('while the server is asked to stop has the move answered first', async () => {
    const { url, disk, move, stop } = await stallInMove();
    const exited = stop('SIGTERM');
    await expect
      .poll(() =>
        fetch(url).then(
          ({ ok }) => ok,
          () => false,
        ),
      )
      .toBe(false);
    disk.resume();
    expect(await move.answer).toEqual({ ok: true, seq: 3 });
    expect(await exited).toBe(0);
  });
});
