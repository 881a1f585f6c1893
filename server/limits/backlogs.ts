import type { EventEmitter } from 'node:events';
import type { Writable } from 'node:stream';

/** Bounds what all the connections of one address leave unread together. */
export class Backlogs {
  readonly #connections = new Map<string, Set<Writable>>();

  constructor(private readonly bytesPerAddress: number) {}

  /** Counts a connection against an address until `use` closes, which may be one response. */
  watch(address: string, connection: Writable, use: EventEmitter): void {
    if (this.bytesPerAddress === Infinity) return;
    const connections = this.#connections.get(address) ?? new Set();
    this.#connections.set(address, connections.add(connection));
    use.once('close', () => {
      if (connections.delete(connection) && connections.size === 0) {
        this.#connections.delete(address);
      }
    });
  }

  /** Drops the connections that are furthest behind, until the address is within its limit. */
  trim(address: string): void {
    const behind = [...(this.#connections.get(address) ?? [])]
      .filter(({ writableLength, destroyed }) => writableLength > 0 && !destroyed)
      .sort((a, b) => a.writableLength - b.writableLength);
    let bytes = 0;
    for (const connection of behind) {
      bytes += connection.writableLength;
      if (bytes > this.bytesPerAddress) connection.destroy();
    }
  }
}
