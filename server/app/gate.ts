import type { IncomingMessage } from 'node:http';
import { addressOf, type Trust } from '../limits/address.js';
import { Caller, type Core } from './caller.js';
import type { Credentials } from './options.js';
import { bearerOf, type Origins } from './origins.js';

/** Finds out who is calling. Sockets and routes reach rooms only through the `Caller` that it gives. */
export class Gate {
  readonly #callers = new WeakMap<IncomingMessage, Promise<Caller>>();

  constructor(
    private readonly core: Core,
    readonly origins: Origins,
    private readonly trust: Trust,
  ) {}

  get authenticates(): boolean {
    return this.core.hooks.authenticates;
  }

  /** Whether the site has any hook that can turn a caller away. */
  get guarded(): boolean {
    return this.authenticates || this.core.hooks.restricts;
  }

  /** The `token` is the hash of the client's own. Credentials are read only if the site has users. */
  async admit(address: string, token: string | null, read: () => Credentials): Promise<Caller> {
    const user = this.authenticates ? await this.core.hooks.authenticate(read()) : null;
    return new Caller(this.core, address, token, user);
  }

  /** An HTTP request is authenticated once, when that is first needed. */
  callerOf({ raw }: { raw: IncomingMessage }): Promise<Caller> {
    let caller = this.#callers.get(raw);
    if (!caller) {
      caller = this.admit(addressOf(raw, this.trust), null, () => ({
        credential: bearerOf(raw.headers),
        headers: this.origins.headersOf(raw),
      }));
      this.#callers.set(raw, caller);
    }
    return caller;
  }
}
