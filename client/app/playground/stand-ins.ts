import { useEffect, useMemo } from 'preact/hooks';
import { TOKEN_LENGTH, type Role } from '../../../shared/protocol/index.js';
import { Queue } from '../../../shared/queue.js';
import type { Client, LiveRoom } from '../../sdk/index.js';
import { client, connectAs } from '../kit/client.js';
import { isDenial } from '../kit/denial.js';
import { showError } from '../kit/notices.js';
import { Store, useChanges } from '../kit/store.js';

/** Made from the player's own token, so that a reload or a carried key finds the same seats. */
const tokenOf = (standIn: number): string =>
  `${standIn}-${client.token}`.slice(0, TOKEN_LENGTH.max);

const countPeople = ({ seats }: LiveRoom): number =>
  seats.filter((seat) => seat && !seat.bot).length;

/**
 * The same room through further connections, each a player of its own to the server. None stays
 * without a seat, since it would count as someone who is watching. A user has none: the browser
 * sends their cookie with every connection, so each would be that user again.
 */
class StandIns extends Store<LiveRoom[]> {
  readonly #clients = new Map<number, Client>();
  readonly #turns = new Queue();
  #closed = false;

  constructor(private readonly room: LiveRoom) {
    super([]);
  }

  /** Takes a free seat. */
  add(name: string): Promise<unknown> {
    return this.#inTurn(() => this.#join('player', name));
  }

  /** Returns to the seats that were taken before a reload, or in another tab. */
  find(): Promise<unknown> {
    return this.#inTurn(async () => {
      if (client.user) return;
      const held = (): number => this.value.length + (this.room.seat === null ? 0 : 1);
      while (countPeople(this.room) > held()) if (!(await this.#join('returning'))) return;
    });
  }

  close(): void {
    this.#closed = true;
    for (const standIn of this.#clients.values()) standIn.close();
  }

  #inTurn(task: () => Promise<unknown>): Promise<unknown> {
    return this.#turns
      .run(async () => this.#closed || (await task()))
      .catch((error: unknown) => {
        if (!this.#closed) throw error;
      });
  }

  /** False if the next stand-in has no seat. */
  async #join(as: Role, name?: string): Promise<boolean> {
    let number = 1;
    while (this.#clients.has(number)) number++;
    const standIn = connectAs(tokenOf(number));
    this.#clients.set(number, standIn);
    const dismiss = (): void => {
      this.#clients.delete(number);
      standIn.close();
    };

    const room = await standIn.join(this.room.id, { as, name }).catch((error: unknown) => {
      dismiss();
      // With no seat to return to it would be watching, which a site may forbid.
      if (as === 'returning' && isDenial(error)) return null;
      throw error;
    });
    if (!room) return false;
    if (room.seat === null) {
      dismiss();
      return false;
    }
    this.value = [...this.value, room];
    const stop = room.onChange(() => {
      if (room.seat !== null) return;
      stop();
      dismiss();
      this.value = this.value.filter((other) => other !== room);
    });
    return true;
  }
}

/** Frees the stand-ins' seats. It connects afresh, since the view may be gone by then. */
export async function dismissStandIns(roomId: string): Promise<void> {
  if (client.user) return;
  for (let number = 1; ; number++) {
    const standIn = connectAs(tokenOf(number));
    try {
      const room = await standIn.join(roomId, { as: 'returning' });
      if (room.seat === null) return;
      await room.remove(room.seat);
    } catch (error) {
      if (isDenial(error)) return;
      throw error;
    } finally {
      standIn.close();
    }
  }
}

export function useStandIns(room: LiveRoom): Pick<StandIns, 'value' | 'add'> {
  const standIns = useMemo(() => new StandIns(room), [room]);
  useChanges(standIns);
  useEffect(() => () => standIns.close(), [standIns]);
  useEffect(() => void standIns.find().catch(showError), [standIns, countPeople(room)]);
  return standIns;
}
