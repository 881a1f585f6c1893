import type { Reaction } from '../../../shared/games/reactions.js';

/** A seat, or someone who has none. Signals do not tell spectators apart, so they count as one. */
export type Sender = number | 'you' | 'host' | 'crowd';

/** What one sender has sent lately. */
export interface Cheer {
  sender: Sender;
  reactions: Reaction[];
  count: number;
}

/** Reactions by sender. Its size depends on the seats, however many reactions come. */
export class Tally {
  readonly #bySender = new Map<Sender, Map<Reaction, { count: number; at: number }>>();

  add(sender: Sender, reaction: Reaction, at: number): void {
    const sent = this.#bySender.get(sender) ?? new Map<Reaction, { count: number; at: number }>();
    sent.set(reaction, { count: (sent.get(reaction)?.count ?? 0) + 1, at });
    this.#bySender.set(sender, sent);
  }

  /** Drops each reaction that its sender has not repeated since then. */
  forget(until: number): void {
    for (const [sender, sent] of this.#bySender) {
      for (const [reaction, { at }] of sent) if (at <= until) sent.delete(reaction);
      if (sent.size === 0) this.#bySender.delete(sender);
    }
  }

  /** The newest sender comes first, and the crowd last. Sending more moves nobody up. */
  get cheers(): Cheer[] {
    const cheers = [...this.#bySender].map(([sender, sent]) => ({
      sender,
      reactions: [...sent.keys()],
      count: [...sent.values()].reduce((sum, { count }) => sum + count, 0),
    }));
    return cheers
      .reverse()
      .sort((a, b) => Number(a.sender === 'crowd') - Number(b.sender === 'crowd'));
  }
}
