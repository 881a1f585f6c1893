import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DirectWire } from '../../server/socket/direct.js';
import { defineGame, z } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { refusal, stockClient } from '../support/client.js';

const echo = defineGame({
  id: 'echo',
  options: z.object({}),
  action: z.object({ text: z.string(), times: z.int() }),
  seats: () => 1,
  setup: () => '',
  act: (_state, { text, times }) => ({ state: text.repeat(times) }),
  finished: () => false,
});

describe.each([
  { path: 'the direct wire', transports: ['websocket'], direct: true },
  { path: 'a connection that upgrades', transports: ['polling', 'websocket'], direct: true },
  { path: 'the public API over WebSocket', transports: ['websocket'], direct: false },
  { path: 'polling', transports: ['polling'], direct: false },
])('$path', ({ transports, direct }) => {
  const tags = transports.includes('polling') || !direct ? 'slow' : [];

  async function echoRoom() {
    onTestFinished(() => void vi.restoreAllMocks());
    if (!direct && transports.includes('websocket'))
      vi.spyOn(DirectWire, 'open').mockReturnValue(null);
    const { url } = await startApp({ games: [echo], rateLimit: false });
    const client = await stockClient(url, { transports });
    const { id } = await client.create({ game: 'echo' });
    await client.sit(id);
    return { url, client, id };
  }

  test('is the path that it claims to be', async () => {
    const { client, id } = await echoRoom();
    await expect.poll(() => client.socket.io.engine.transport.name).toBe(transports.at(-1));
    const send = vi.spyOn(DirectWire.prototype, 'send');
    await client.act(id, { text: 'a', times: 1 });
    expect(send.mock.calls.length > 0).toBe(direct);
  });

  test('keeps updates in order, each ahead of its answer', async () => {
    const { client, id: roomId } = await echoRoom();
    const heard = [];
    client.socket.on('room:update', ({ seq }) => heard.push(`update ${seq}`));
    const seqs = Array.from({ length: 200 }, (_, n) => n + 2);
    for (const seq of seqs) {
      const request = { roomId, id: `${seq}`, action: { text: 'a', times: 1 } };
      client.socket.emit('room:act', request, (answer) => heard.push(`answer ${answer.seq}`));
    }
    await expect
      .poll(() => heard)
      .toEqual(seqs.flatMap((seq) => [`update ${seq}`, `answer ${seq}`]));
  });

  test('carries text of any script and size', { tags }, async () => {
    const { client, id } = await echoRoom();
    const nearFrameLimits = Array.from({ length: 200 }, (_, n) => ['a', 65_300 + n]);
    for (const [text, times] of [
      ['é', 1],
      ['石🎲', 40],
      ['\ud800\0"', 3],
      ['石', 100_000],
      ...nearFrameLimits,
    ]) {
      await client.act(id, { text, times });
      expect(client.updates.pop().state === text.repeat(times)).toBe(true);
    }
    for (let length = 40; length < 64; length++) {
      const name = 'n'.repeat(length);
      expect((await client.ask(name, {})).error.message).toContain(name);
    }
  });

  test('answers odd requests, and survives those that want no answer', async () => {
    const { client, id } = await echoRoom();
    client.socket.emit('room:act');
    client.socket.emit('room:act', { roomId: id }, 'not a callback');
    expect(await client.socket.emitWithAck('room:join')).toMatchObject(refusal('BAD_REQUEST'));
    expect(await client.act(id, { text: Buffer.from('a'), times: 1 })).toMatchObject(
      refusal('BAD_REQUEST'),
    );
    expect(await client.act(id, { text: 'a', times: 1 })).toEqual({ ok: true, seq: 2 });
  });

  test('drops a reader that has stopped, and nobody else', { tags }, async () => {
    const { url, client, id } = await echoRoom();
    const stalled = await stockClient(url, { transports });
    await stalled.watch(id);
    await expect.poll(() => client.presence?.spectators).toBe(1);
    await expect.poll(() => stalled.socket.io.engine.transport.name).toBe(transports.at(-1));
    const { transport } = stalled.socket.io.engine;
    if (transport.ws) transport.ws.pause();
    else transport.doPoll = () => undefined;
    onTestFinished(() => transport.ws?.terminate());

    const connections = async () =>
      /^parlour_connections (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())[1];
    for (let megabytes = 0; (await connections()) === '2'; megabytes += 0.5) {
      expect(megabytes).toBeLessThan(40);
      expect(await client.act(id, { text: 'a', times: 500_000 })).toMatchObject({ ok: true });
    }
    await expect.poll(() => client.presence.spectators).toBe(0);
  });
});
