import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/**
 * Passes each connection to the next of these loopback servers, like a round-robin load balancer
 * with no health checks. Its `url` is the first server's, with the proxy's port. Call `close`.
 */
export async function startProxy(urls, { roundTripMs = 0 } = {}) {
  const ports = urls.map((url) => Number(new URL(url).port));
  const sockets = new Set();
  let turn = 0;
  let rotating = true;
  let stalled = [];
  // Timers of one length fire in the order that they were set.
  const later = (action) => (roundTripMs > 0 ? setTimeout(action, roundTripMs / 2) : action());
  const relay = (direction, from, to) => {
    sockets.add(from);
    let lostBytes = false;
    from.on('data', (bytes) => {
      lostBytes ||= stalled.includes(direction);
      if (!lostBytes) later(() => to.write(bytes));
    });
    from.on('error', () => to.destroy());
    from.on('close', () => sockets.delete(from) && later(() => to.end()));
  };
  const proxy = createServer({ noDelay: true }, (client) => {
    const port = ports[turn % ports.length];
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    if (rotating) turn++;
    else server.once('error', () => port === ports[turn % ports.length] && turn++);
    relay('requests', client, server);
    relay('answers', server, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: urls[0].replace(`:${ports[0]}`, `:${proxy.address().port}`),
    /** Keeps to one server, and moves to the next only when that one fails. */
    preferFirst: () => void (rotating = false),
    /** Swallows traffic and closes nothing. A direction that lost bytes stays silent. */
    stall: (directions = ['requests', 'answers']) => void (stalled = directions),
    resume: () => void (stalled = []),
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** The URL of a slow way to a port of this machine, until the test ends. */
export async function delayingProxy(port, roundTripMs) {
  const proxy = await startProxy([`http://127.0.0.1:${port}`], { roundTripMs });
  onTestFinished(proxy.close);
  return proxy.url;
}
