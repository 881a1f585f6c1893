import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { stockClient } from '../support/client.js';

const PROPER_REQUEST = '2999["server:time",{}]';

/** Sends an HTTP request that `fetch` would tidy up or refuse, and gives the status of the answer. */
export async function rawRequest(url, { method = 'GET', target, headers = {}, body = '' }) {
  const { hostname, port } = new URL(url);
  const socket = connect(Number(port), hostname);
  const all = { host: hostname, 'content-length': Buffer.byteLength(body), ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  socket.write(`${method} ${target} HTTP/1.1\r\n${lines.join('')}connection: close\r\n\r\n${body}`);
  const answer = await text(socket);
  return { status: Number(answer.split(' ')[1]), answer };
}

/**
 * Sends Socket.IO packets as they are written. Gives what came back, once the server has either
 * hung up or answered a proper request behind them.
 */
export async function sendPackets(url, packets, options) {
  const { socket } = await stockClient(url, options);
  const { engine } = socket.io;
  const received = [];
  // The client would hang up on answers to what it never asked.
  engine.off('data');
  const answered = new Promise((resolve) =>
    engine.on('data', (packet) => (packet.startsWith('3999[') ? resolve() : received.push(packet))),
  );
  const closed = new Promise((resolve) => engine.once('close', resolve));
  for (const packet of [...packets, PROPER_REQUEST]) engine.write(packet);
  // Socket.IO ignores a request that it reads together with a goodbye, and hangs up at the next.
  const asking = setInterval(() => engine.write(PROPER_REQUEST), 250);
  const hungUp = await Promise.race([answered.then(() => false), closed.then(() => true)]);
  clearInterval(asking);
  engine.close();
  return { received, hungUp };
}
