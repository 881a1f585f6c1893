import type { Joined, MatchRequest, Role } from '../../shared/protocol/index.js';
import { ignore } from './abort.js';
import { Feed, type Claim, type FeedKeeper, type Place } from './feed.js';
import type { Link } from './link.js';

/** The rooms of one connection. The server gives it one view of each, so one role has each room. */
export class Feeds implements FeedKeeper {
  readonly #feeds = new Map<string, Feed>();
  readonly #unansweredMatches = new Set<Promise<unknown>>();
  /** Matches that are under way, sent or not. Any may lead to a room that others here have. */
  #matches = 0;

  constructor(readonly link: Link) {
    link.patches.on((patch) => this.#feeds.get(patch.roomId)?.hearPatch(patch));
    link.syncs.on((joined) => this.#feeds.get(joined.room.id)?.hearSync(joined));
    link.updates.on((update) => this.#feeds.get(update.roomId)?.hearUpdate(update));
    link.presences.on((presence) => this.#feeds.get(presence.roomId)?.hearPresence(presence));
    link.signals.on((signal) => this.#feeds.get(signal.roomId)?.signals.emit(signal));
    link.changes.on(() => {
      for (const feed of [...this.#feeds.values()]) {
        if (link.ended) feed.end(link.ended);
        else if (!link.connected) feed.rejoin();
      }
    });
  }

  /** Whether a join would change nobody else's view. `replaced` is a claim that it takes over. */
  admits(roomId: string, role: Role, replaced?: Claim): boolean {
    const others = [...(this.#feeds.get(roomId)?.claims ?? [])];
    return (
      others.every((claim) => claim === replaced || claim.role === role) &&
      (role === 'player' || this.#matches === 0)
    );
  }

  get admitsMatch(): boolean {
    return [...this.#feeds.values()].every(
      ({ maySeek, claims }) => !maySeek || [...claims].every(({ role }) => role === 'player'),
    );
  }

  async join(roomId: string, claim: Claim, signal?: AbortSignal): Promise<Place> {
    const feed = this.#feedOf(roomId);
    await feed.enter(claim, signal);
    return { feed, claim };
  }

  async match(request: MatchRequest, claim: Claim, signal?: AbortSignal): Promise<Place> {
    const attempt = { made: false };
    const match = (): Promise<Feed> => {
      attempt.made = true;
      return this.#askMatch(request, claim);
    };
    this.#matches++;
    try {
      return { feed: await this.link.persist(match, signal), claim };
    } catch (error) {
      // It counts as under way until then, since a spectator here could not free the seat.
      if (attempt.made && signal?.aborted)
        await this.#leaveUnheardMatch(request.game).catch(ignore);
      throw error;
    } finally {
      this.#matches--;
    }
  }

  unansweredMatches(): Promise<unknown> | null {
    return this.#unansweredMatches.size > 0 ? Promise.allSettled(this.#unansweredMatches) : null;
  }

  forget(feed: Feed): void {
    if (this.#feeds.get(feed.roomId) === feed) this.#feeds.delete(feed.roomId);
  }

  #askMatch(request: MatchRequest, claim: Claim): Promise<Feed> {
    return new Promise((resolve, reject) => {
      const onAnswer = (joined: Joined): void => {
        const feed = this.#feedOf(joined.room.id);
        feed.claims.add(claim);
        feed.grant(joined, [claim]);
        resolve(feed);
      };
      const answer = this.link.ask('room:match', { ...request, patches: true }, { onAnswer });
      this.#unansweredMatches.add(answer);
      void answer.catch(reject).finally(() => this.#unansweredMatches.delete(answer));
    });
  }

  /** A match whose answer was lost may have taken a seat. One that is in use is not freed. */
  async #leaveUnheardMatch(game: string): Promise<void> {
    const { rooms } = await this.link.persist(() => this.link.ask('room:mine', {}));
    for (const { room } of rooms) {
      if (room.seeking && room.game === game) await this.#feedOf(room.id).leave(false);
    }
  }

  #feedOf(roomId: string): Feed {
    const feed = this.#feeds.get(roomId) ?? new Feed(this.link, roomId, this);
    this.#feeds.set(roomId, feed);
    return feed;
  }
}
