import type { IncomingMessage } from 'node:http';
import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';
import { describeFailure, PlainError } from '../app/failures.js';

/** `true` trusts whoever connects, a number that many hops, and a string those addresses or ranges. */
export type TrustProxy = boolean | number | string;

export type Trust = (address: string, hop: number) => boolean;

export function compileTrust(setting: TrustProxy): Trust {
  if (typeof setting !== 'string') return (_address, hop) => hop < Number(setting);
  try {
    return proxyAddr.compile(setting.split(',').map((range) => range.trim()));
  } catch (error) {
    throw new PlainError(`The proxy to trust cannot be read: ${describeFailure(error)}.`);
  }
}

/** Whom a request counts against. */
export function addressOf(request: IncomingMessage, trust: Trust): string {
  // Some proxies add the client's port.
  return customerOf(
    (proxyAddr(request, trust) || '').replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, '$1$2'),
  );
}

/** One IPv6 customer has a whole /64, so that is one address. */
export function customerOf(text: string): string {
  if (!ipaddr.isValid(text)) return 'unknown';
  const address = ipaddr.process(text);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}
