import { Fetch, NodeWebSocket } from 'socket.io-client';

// Socket.IO's transports, made to let go of a request that is never answered.

export const LONGEST_HANDSHAKE_MS = 20_000;

/**
 * Socket.IO waits for ever for an upgrade from polling, which holds up other tabs' WebSockets. In a
 * bundle for browsers, `NodeWebSocket` stands for the browser's own.
 */
export class WebSocketTransport extends NodeWebSocket {
  #deadline: ReturnType<typeof setTimeout> | undefined;

  override open(): this {
    this.#deadline = setTimeout(() => this.close(), LONGEST_HANDSHAKE_MS);
    return super.open();
  }

  protected override onOpen(): void {
    clearTimeout(this.#deadline);
    super.onOpen();
  }

  protected override onClose(details?: { description: string }): void {
    clearTimeout(this.#deadline);
    super.onClose(details);
  }
}

/** Socket.IO never ends a poll that hangs, and a browser has only six connections for a host. */
export class PollingTransport extends Fetch {
  readonly #closing = new AbortController();

  override doPoll(): void {
    this.#request({}, (text) => this.onData(text));
  }

  override doWrite(body: string, done: () => void): void {
    this.#request({ method: 'POST', body }, done);
  }

  /** The server takes the end of a poll for a goodbye. */
  override doClose(): void {
    this.#closing.abort();
  }

  #request(init: RequestInit, done: (text: string) => void): void {
    const credentials = this.opts.withCredentials ? 'include' : 'same-origin';
    fetch(this.uri(), { ...init, credentials, signal: this.#closing.signal })
      .then((response) => {
        if (!response.ok) throw new Error(`Status ${response.status}`);
        return response.text();
      })
      .then(done, (error: unknown) => this.onError('polling failed', error));
  }
}
