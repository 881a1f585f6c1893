import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/** The requests on one connection that wait for the answers before theirs to leave. */
export class Pipeline {
  #length = 0;

  constructor(
    private readonly socket: Socket,
    private readonly onChange: (change: number) => void,
  ) {
    // Node resumes a socket after each request that it has parsed.
    socket.on('resume', () => {
      if (this.#length > 0) socket.pause();
    });
    socket.once('close', () => onChange(-this.#length));
  }

  /** Calls `start` when the connection is this response's, and never after a hang-up. */
  add(response: ServerResponse, start: () => void): void {
    if (++this.#length === 1) this.socket.pause();
    this.onChange(1);
    // A turn of the event loop for each request lets other clients in between.
    response.once('socket', () => setImmediate(() => this.#advance(start)));
  }

  #advance(start: () => void): void {
    if (this.socket.destroyed) return;
    if (--this.#length === 0) this.socket.resume();
    this.onChange(-1);
    start();
  }
}
