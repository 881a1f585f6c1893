import { Socket } from 'node:net';
import type { onRequestHookHandler } from 'fastify';
import type { Context } from '../app/context.js';
import { addressOf } from './address.js';
import { TIMES } from './limits.js';
import { Pipeline } from './pipeline.js';
import { Tally } from './tally.js';

/**
 * Answers a connection no faster than it reads. Node would run all its pipelined requests at once,
 * keep every answer in memory, and after a hang-up close none of their files.
 */
export function paceReaders({ trust, counts, backlogs }: Context): onRequestHookHandler {
  const pipelines = new WeakMap<Socket, Pipeline>();
  const pipelined = new Tally();

  function pipelineOf(socket: Socket, address: string): Pipeline {
    const pipeline =
      pipelines.get(socket) ??
      new Pipeline(socket, (change) => {
        const count = pipelined.add(address, change);
        if (change > 0 && count > counts.pipelinedPerAddress) socket.destroy();
      });
    pipelines.set(socket, pipeline);
    return pipeline;
  }

  return ({ raw: request }, { raw: response }, next) => {
    const { socket } = request;
    // `app.inject` has no connection.
    if (!(socket instanceof Socket)) {
      next();
      return;
    }
    if (socket.destroyed) return;
    const address = addressOf(request, trust);
    const start = (): void => {
      backlogs.trim(address);
      backlogs.watch(address, socket, response);
      // A write that gets on holds off this timeout, and a route that is silent is not to blame.
      response.setTimeout(TIMES.stalledMs, () => {
        if (socket.writableLength > 0) socket.destroy();
      });
      next();
    };
    if (response.socket) start();
    else pipelineOf(socket, address).add(response, start);
  };
}
