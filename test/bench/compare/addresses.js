import { Agent } from 'node:http';
import net from 'node:net';

/** Only Linux gives a program all of 127.0.0.0/8 without being asked. */
export const hasManyAddresses = process.platform === 'linux';

/**
 * Gives every connection of this process a loopback address of its own, as players have, so that
 * Parlour's limits can stay on. The SDKs have no option for it, so this goes below them.
 */
export function spreadAddresses() {
  const { connect } = net;
  let count = 0;
  net.connect = Agent.prototype.createConnection = (options, ...rest) => {
    const n = count++;
    const localAddress = `127.${1 + (n >> 15)}.${(n >> 7) & 255}.${1 + (n & 127)}`;
    return connect({ ...options, localAddress }, ...rest);
  };
}
