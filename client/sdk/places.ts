import type { MatchRequest } from '../../shared/protocol/index.js';
import { unlessAborted } from './abort.js';
import type { Endpoint } from './dial.js';
import type { Claim, Place } from './feed.js';
import { Feeds } from './feeds.js';
import { Link } from './link.js';

/**
 * Finds each handle a place in its room. One connection serves them all, unless two want the same
 * room in different roles: a further one then keeps the player's secrets from the spectator.
 */
export class Places {
  readonly #connections: [Feeds, ...Feeds[]];
  /** The latest of the matches that are under way, by what they ask for. */
  readonly #matches = new Map<string, Promise<Place | undefined>>();

  constructor(endpoint: Endpoint) {
    this.#connections = [new Feeds(new Link(endpoint))];
  }

  get link(): Link {
    return this.#connections[0].link;
  }

  /** With `from`, the claim is to take over that place, and stays on its connection if it can. */
  join(roomId: string, claim: Claim, signal?: AbortSignal, from?: Place): Promise<Place> {
    const admits = (feeds: Feeds): boolean => feeds.admits(roomId, claim.role, from?.claim);
    const present = this.#connections.find(({ link }) => link === from?.feed.link);
    const feeds = present && admits(present) ? present : this.#choose(admits);
    return unlessAborted(feeds.join(roomId, claim, signal), signal, release);
  }

  /**
   * The same match, asked for twice, goes in turn. React's strict mode leaves the first at once, and
   * if that has started a game, the second takes it up, so that the opponent is not left alone.
   */
  match(request: MatchRequest, signal?: AbortSignal): Promise<Place> {
    const key = JSON.stringify([request.game, request.options]);
    const earlier = this.#matches.get(key);
    const claim: Claim = { role: 'player', name: request.name, keepSeat: false };
    const ask = (): Promise<Place> =>
      this.#choose(({ admitsMatch }) => admitsMatch).match(request, claim, signal);
    const match = earlier
      ? earlier.then((place) =>
          place && isDeserted(place) ? this.join(place.feed.roomId, claim, signal) : ask(),
        )
      : ask();

    const over = match
      .catch(() => earlier)
      .then(async (place) => {
        if (this.#matches.get(key) === over) this.#matches.delete(key);
        // A timer, so that the caller has had its chance to leave.
        await new Promise((resolve) => setTimeout(resolve));
        return place;
      });
    this.#matches.set(key, over);
    return unlessAborted(match, signal, release);
  }

  close(): void {
    for (const { link } of this.#connections) link.close();
  }

  #choose(admits: (feeds: Feeds) => boolean): Feeds {
    const open = this.link.ended ? this.#connections[0] : this.#connections.find(admits);
    if (open) return open;
    const further = new Feeds(new Link(this.link.endpoint));
    this.#connections.push(further);
    return further;
  }
}

const release = ({ feed, claim }: Place): Promise<void> => feed.release(claim);

const isDeserted = ({ feed, claim }: Place): boolean =>
  !feed.claims.has(claim) && !claim.ended && feed.sight.room.status === 'playing';
