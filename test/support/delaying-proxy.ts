import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** Passes TCP on to a port of this machine, late by half of `roundTripMs` each way. */
export async function delayingProxy(port, roundTripMs) {
  const sockets = new Set();
  // Timers of one length fire in the order that they were set.
  const later = (action) => setTimeout(action, roundTripMs / 2);

  function forward(from, to) {
    sockets.add(from);
    from.on('data', (chunk) => later(() => to.write(chunk)));
    from.on('error', () => from.destroy());
    from.on('close', () => later(() => to.end()));
  }

  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: '127.0.0.1', port, noDelay: true });
    forward(near, far);
    forward(far, near);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return `http://127.0.0.1:${proxy.address().port}`;
}
