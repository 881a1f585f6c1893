import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

const PIECES_PER_SECOND = 25;

/**
 * A bad network between clients and one loopback server, until the test ends. Its fields can be
 * changed at any time.
 */
export async function badNetwork({ url }, faults = {}) {
  const sockets = new Set();
  const unnoticed = new WeakSet();
  let held = () => undefined;
  const network = {
    target: url,
    /** How many of the next WebSocket handshakes get no answer. */
    hangWebSockets: 0,
    /** While it is set, a WebSocket handshake is cut off, which leaves polling. */
    noWebSockets: false,
    /** From the server, on each connection. */
    bytesPerSecond: Infinity,
    /** While it is set, every new connection is turned away. */
    down: false,
    /** While it is set, requests arrive and answers do not. */
    deaf: false,
    ...faults,
    /** Connections that were left without an answer, and that the client has not closed. */
    hanging: new Set(),
    webSockets: 0,
    bytesAnswered: 0,
    /** Keeps answers back, without losing them: all, or those on the `only`th WebSocket. */
    holdAnswers(only) {
      const hold = {};
      const released = new Promise((resolve) => (hold.release = resolve));
      held = (nth) => (!only || nth === only) && released;
      return hold;
    },
    /** Cuts the clients off, and lets the server go on believing in their connections. */
    cutSilently() {
      for (const socket of sockets) unnoticed.add(socket);
      network.cut();
    },
    cut() {
      network.down = true;
      for (const socket of sockets) socket.destroy();
    },
  };

  async function carryAnswers(server, client, nth) {
    for await (const bytes of server) {
      network.bytesAnswered += bytes.length;
      await held(nth);
      const size = Math.min(network.bytesPerSecond / PIECES_PER_SECOND, bytes.length);
      for (let sent = 0; sent < bytes.length && !client.destroyed; sent += size) {
        const piece = bytes.subarray(sent, sent + size);
        if (network.bytesPerSecond < Infinity)
          await sleep((1000 * piece.length) / network.bytesPerSecond);
        if (!network.deaf) client.write(piece);
      }
    }
    client.end();
  }

  const proxy = createServer({ noDelay: true }, (client) => {
    sockets.add(client);
    client.on('error', () => undefined).on('close', () => sockets.delete(client));
    if (network.down) return client.destroy();
    client.once('data', (head) => {
      const isWebSocket = /^upgrade: websocket/im.test(head.toString());
      if (isWebSocket && network.noWebSockets) return void client.destroy();
      if (isWebSocket) network.webSockets++;
      if (isWebSocket && network.hangWebSockets-- > 0) {
        network.hanging.add(client);
        client.on('close', () => network.hanging.delete(client));
        return;
      }
      const server = connect({
        host: '127.0.0.1',
        port: new URL(network.target).port,
        noDelay: true,
      });
      server.write(head);
      client.pipe(server);
      client.on('close', () => unnoticed.has(client) || server.destroy());
      carryAnswers(server, client, isWebSocket && network.webSockets).catch(() => client.destroy());
    });
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    network.cut();
  });
  return Object.assign(network, { url: `http://127.0.0.1:${proxy.address().port}` });
}
