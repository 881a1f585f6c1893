import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * Passes each connection to the next of these loopback servers, like a round-robin load balancer
 * with no health checks. Its `url` is the first server's, with the proxy's port. Call `close`.
 */
export async function startProxy(...urls) {
  const ports = urls.map((url) => Number(new URL(url).port));
  const sockets = new Set();
  let turn = 0;
  let rotating = true;
  let stalled = false;
  const relay = (from, to) => {
    sockets.add(from);
    let lostBytes = false;
    from.on('data', (bytes) => (lostBytes ||= stalled) || to.write(bytes));
    from.on('error', () => to.destroy());
    from.on('close', () => sockets.delete(from) && to.end());
  };
  const proxy = createServer({ noDelay: true }, (client) => {
    const port = ports[turn % ports.length];
    const server = connect({ host: '127.0.0.1', port, noDelay: true });
    if (rotating) turn++;
    else server.once('error', () => port === ports[turn % ports.length] && turn++);
    relay(client, server);
    relay(server, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: urls[0].replace(`:${ports[0]}`, `:${proxy.address().port}`),
    /** Keeps to one server, and moves to the next only when that one fails. */
    preferFirst: () => void (rotating = false),
    /** Swallows all traffic and closes nothing. A connection that lost bytes stays silent. */
    stall: () => void (stalled = true),
    resume: () => void (stalled = false),
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
