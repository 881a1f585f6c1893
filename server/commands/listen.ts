import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { describeFailure, PlainError } from '../app/failures.js';
import { httpUrl, isLoopback, listeningOn, networkUrl } from '../app/network.js';
import { stopWhenAsked } from './shutdown.js';

/** Serves until a signal, and then finishes the pending writes. */
export async function listen(
  app: FastifyInstance,
  host: string,
  port: number,
  publicUrl?: string,
): Promise<void> {
  const { level } = app.log;
  try {
    if (host === 'localhost') await checkLocalhost(port);
    // Fastify's own line for each address would bury the one below.
    app.log.level = 'warn';
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    if (isTaken(error))
      throw new PlainError(`Port ${port} is already in use: choose another with --port.`);
    throw new PlainError(
      `Parlour cannot listen on ${host} port ${port}: ${describeFailure(error)}.`,
    );
  }
  app.log.level = level;

  void stopWhenAsked(app);

  const addresses = listeningOn(app);
  const network = networkUrl(addresses);
  const shownHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  app.log.info(`Parlour is at ${httpUrl(shownHost, addresses[0]?.port ?? port)}`);
  if (publicUrl ?? network) app.log.info(`Other machines can use ${publicUrl ?? network ?? ''}`);
  else if (addresses.every(({ address }) => isLoopback(address))) {
    app.log.info('Only this machine can connect. To let others in, start with --host 0.0.0.0');
  }
}

/** Fastify would go on quietly with one of IPv4 and IPv6 if another program had the other. */
async function checkLocalhost(port: number): Promise<void> {
  for (const { address } of await lookup('localhost', { all: true })) {
    const probe = createServer().listen(port, address);
    try {
      await once(probe, 'listening');
      await once(probe.close(), 'close');
    } catch (error) {
      if (isTaken(error)) throw error;
    }
  }
}

function isTaken(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
}
