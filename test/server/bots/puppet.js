// A bot that a test controls through its view.
import { threadId } from 'node:worker_threads';

export function bot({ view, timeMs }) {
  if (view.throws) throw new Error('The puppet threw.');
  if (view.exits) process.exit(1);
  while (view.gate && Atomics.load(view.gate, 0) === 0) Atomics.wait(view.gate, 0, 0);
  return { threadId, timeMs };
}
