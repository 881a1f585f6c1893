import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { entrySchema } from '../../shared/room/log.js';
import type { Append } from '../store/records.js';
import { ignore, SILENCE_MS } from './connection.js';

const appendSchema: z.ZodType<Append> = z.object({
  roomId: z.string(),
  baseTag: z.int(),
  entry: entrySchema,
});

/** A new entry, word that the room's occupancy has changed, or a viewer's signal. */
const newsSchema = z.union([
  appendSchema,
  z.literal('occupancy'),
  z.object({ signal: z.string() }),
]);
export type News = z.output<typeof newsSchema>;

/** One channel per room, on which a server hears all but itself. */
export class Channels {
  readonly #signature = randomUUID();
  readonly #listeners = new Map<string, (news: News) => void>();

  constructor(
    private readonly commands: Redis,
    private readonly subscriber: Redis,
    private readonly prefix: string,
  ) {
    subscriber.on('message', (channel, message) => {
      if (message.startsWith(this.#signature)) return;
      const news = readNews(message.slice(this.#signature.length));
      if (news) this.#listeners.get(channel)?.(news);
    });
    subscriber.on('ready', () => {
      for (const channel of this.#listeners.keys()) subscriber.subscribe(channel).catch(ignore);
    });
  }

  /** Settles once news will be heard, or at once while Redis is away. */
  async listen(roomId: string, listener: (news: News) => void): Promise<void> {
    this.#listeners.set(this.#channel(roomId), listener);
    await this.subscriber.subscribe(this.#channel(roomId)).catch(ignore);
  }

  leave(roomId: string): void {
    this.#listeners.delete(this.#channel(roomId));
    this.subscriber.unsubscribe(this.#channel(roomId)).catch(ignore);
  }

  tell(roomId: string, news: News): void {
    const { status, stream } = this.commands;
    if (status !== 'ready') return;
    // The entries of one commit leave in one packet.
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const message = this.#signature + JSON.stringify(news);
    this.commands.publish(this.#channel(roomId), message).catch(ignore);
  }

  /**
   * Rejects unless this server can subscribe. The driver's own timeout misses a connection that
   * has stalled one way, since every message that still arrives starts it afresh.
   */
  async check(): Promise<void> {
    const { stream } = this.subscriber;
    const deadline = setTimeout(() => stream.destroy(new Error('no answer')), SILENCE_MS);
    await this.subscriber.subscribe(this.#channel('none')).finally(() => clearTimeout(deadline));
  }

  #channel(roomId: string): string {
    return `${this.prefix}:room:${roomId}`;
  }
}

/** News that cannot be read, perhaps from another version, counts as lost. */
function readNews(json: string): News | undefined {
  try {
    return newsSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
