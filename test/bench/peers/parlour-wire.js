import { randomUUID } from 'node:crypto';
import { WebSocket } from 'ws';

/** Enough of a message to tell what it is, and to find an update's `seq`. */
const HEAD_BYTES = 120;
const UPDATE = /^42\["room:(?:update|patch)"/;

/**
 * Speaks Socket.IO's wire format by hand. The stock client costs more than the server does.
 * A refusal ends the benchmark, so that no figure comes from a load that ran into a limit. Only a
 * connection that `floods` is meant to.
 */
export async function connectLean(url, onUpdate, { onSignal, floods } = {}) {
  const address = `${url.replace('http', 'ws')}/socket.io/?EIO=4&transport=websocket`;
  const socket = new WebSocket(address, { skipUTF8Validation: true });
  const waiting = new Map();
  let requests = 0;
  await new Promise((connected, failed) => {
    socket.on('error', failed).on('message', (data) => {
      const head = data.toString('latin1', 0, HEAD_BYTES);
      if (head.startsWith('42')) {
        if (UPDATE.test(head)) onUpdate(Number(/"seq":(\d+)/.exec(head)[1]));
        else if (head.startsWith('42["room:signal"')) onSignal?.();
      } else if (head.startsWith('43')) {
        if (head.includes('"ok":false') && !floods) throw new Error(data);
        const number = Number.parseInt(head.slice(2));
        waiting.get(number)?.(JSON.parse(data.subarray(head.indexOf('[')))[0]);
        waiting.delete(number);
      } else if (head.startsWith('40')) connected();
      else if (head.startsWith('0')) socket.send(`40{"token":"${randomUUID()}"}`);
      else if (head === '2') socket.send('3');
      else throw new Error(data);
    });
  });
  const dropped = () => {
    throw new Error('Parlour dropped a connection.');
  };
  socket.on('close', dropped);
  const tell = (name, payload) => socket.send(`42${++requests}${JSON.stringify([name, payload])}`);
  return {
    tell,
    ask(name, payload) {
      tell(name, payload);
      return new Promise((resolve) => waiting.set(requests, resolve));
    },
    close: () => socket.off('close', dropped).terminate(),
  };
}
