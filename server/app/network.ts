import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { FastifyInstance } from 'fastify';
import ipaddr from 'ipaddr.js';

const rangeOf = (address: string): string =>
  ipaddr.isValid(address) ? ipaddr.process(address).range() : '';

export const isLoopback = (address: string): boolean => rangeOf(address) === 'loopback';

export const httpUrl = (host: string, port: number): string =>
  `http://${host.includes(':') ? `[${host}]` : host}:${port}/`;

export const listeningOn = (app: FastifyInstance): AddressInfo[] =>
  app.addresses().filter((address) => typeof address !== 'string');

/** Where another machine on the network reaches a server that listens on these addresses. */
export function networkUrl(listening: AddressInfo[], prefix = ''): string | null {
  const open = listening.find(({ address }) => !isLoopback(address));
  if (!open) return null;
  const address = rangeOf(open.address) === 'unspecified' ? ownAddress() : open.address;
  return address ? new URL(`${prefix}/`, httpUrl(address, open.port)).href : null;
}

function ownAddress(): string | undefined {
  const virtual = /^(docker|br-|veth|virbr|vboxnet|vmnet|tun|utun)/;
  return Object.entries(networkInterfaces())
    .sort(([a], [b]) => Number(virtual.test(a)) - Number(virtual.test(b)))
    .flatMap(([, addresses]) => addresses ?? [])
    .find(({ family, internal }) => family === 'IPv4' && !internal)?.address;
}
