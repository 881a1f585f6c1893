import { client } from './client.js';
import { Store } from './store.js';

/** A first connection may be slow, and a dropped one is often back at once. */
const GRACE_MS = { first: 5000, again: 700 };

/** Whether the server has been out of reach for long enough that no game should be asked of it. */
export const unreachable = new Store(false);

const giveUpIn = (ms: number): number => window.setTimeout(() => (unreachable.value = true), ms);

let timer = giveUpIn(GRACE_MS.first);
client.onChange(() => {
  clearTimeout(timer);
  // A server that refuses has been reached.
  if (client.connected || client.refusal) unreachable.value = false;
  else timer = giveUpIn(GRACE_MS.again);
});
