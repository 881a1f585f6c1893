import { useEffect, useMemo } from 'preact/hooks';
import { TOKEN_LENGTH, type Role } from '../../../shared/protocol/index.js';
import { cutName } from '../../../shared/protocol/names.js';
import { Queue } from '../../../shared/queue.js';
import type { Client, LiveRoom } from '../../sdk/index.js';
import { client, connectAs, playerName } from '../kit/client.js';
import { isDenial } from '../kit/denial.js';
import { showError } from '../kit/notices.js';
import { remembered, Store, useChanges } from '../kit/store.js';

export interface StandIn {
  number: number;
  seat: number;
  /** `null` while it is out of a running game: disconnected, or gone from its seat. */
  room: LiveRoom | null;
}

/** Made from the player's own token, so that a reload or a carried key finds the same seats. */
const tokenOf = (standIn: number): string =>
  `${standIn}-${client.token}`.slice(0, TOKEN_LENGTH.max);

const nameOf = (standIn: number): string => `${cutName(playerName.value, 5)} ${standIn + 1}`;

/** The highest number that has had a seat. Those that have left make gaps below it. */
const highest = remembered('stand-ins', '0');

const hasSatBefore = (standIn: number): boolean => standIn <= Number(highest.value);

const countPeople = ({ seats }: LiveRoom): number =>
  seats.filter((seat) => seat && !seat.left && !seat.bot).length;

/**
 * The same room through further connections, each a player of its own to the server. None stays
 * without a seat, since it would count as someone who is watching. A user has none: the browser
 * sends their cookie with every connection, so each would be that user again.
 */
export class StandIns extends Store<StandIn[]> {
  readonly #clients = new Map<number, Client>();
  readonly #turns = new Queue();
  #closed = false;

  constructor(private readonly room: LiveRoom) {
    super([]);
  }

  /** Takes a free seat, as the first stand-in that the host has not removed. */
  add(): Promise<unknown> {
    return this.#inTurn(async () => {
      for (const number of this.#spareNumbers()) {
        try {
          await this.#join(number, 'player', nameOf(number));
          return;
        } catch (error) {
          if (!isDenial(error) || !hasSatBefore(number)) throw error;
        }
      }
    });
  }

  /** Returns to the seats that were taken before a reload, or in another tab. */
  find(): Promise<unknown> {
    return this.#inTurn(async () => {
      if (client.user) return;
      for (const number of this.#spareNumbers()) {
        if (!this.#mayMissOne()) return;
        if (!(await this.#join(number, 'returning')) && !hasSatBefore(number + 1)) return;
      }
    });
  }

  disconnect(standIn: StandIn): Promise<unknown> {
    return this.#inTurn(() => this.#sendOut(standIn));
  }

  bringBack({ number }: StandIn): Promise<unknown> {
    return this.#inTurn(() => this.#join(number, 'player'));
  }

  close(): void {
    this.#closed = true;
    for (const standIn of this.#clients.values()) standIn.close();
  }

  *#spareNumbers(): Generator<number> {
    for (let number = 1; ; number++) {
      if (!this.value.some((standIn) => standIn.number === number)) yield number;
    }
  }

  /** A seat with a bot counts, since that may be standing in for one of ours. */
  #mayMissOne(): boolean {
    const held = [this.room.seat, ...this.value.map(({ seat }) => seat)];
    return this.room.seats.some((seat, n) => seat && !seat.left && !held.includes(n));
  }

  #inTurn(task: () => unknown): Promise<unknown> {
    return this.#turns
      .run(async () => this.#closed || (await task()))
      .catch((error: unknown) => {
        if (!this.#closed) throw error;
      });
  }

  /** False if it has no seat. */
  async #join(number: number, as: Role, name?: string): Promise<boolean> {
    const connection = connectAs(tokenOf(number));
    this.#clients.set(number, connection);
    const room = await connection.join(this.room.id, { as, name }).catch((error: unknown) => {
      this.#hangUp(number);
      // With no seat to return to it would be watching, which a site may forbid.
      if (as === 'returning' && isDenial(error)) return null;
      throw error;
    });
    if (room === null || room.seat === null) {
      this.#hangUp(number);
      return false;
    }
    if (!hasSatBefore(number)) highest.value = String(number);
    this.#follow({ number, seat: room.seat, room }, room);
    return true;
  }

  /** Its seat's number changes when the gaps close at the start. */
  #follow(standIn: StandIn, room: LiveRoom): void {
    this.#put(standIn.number, standIn);
    const stop = room.onChange(() => {
      if (room.seat === standIn.seat) return;
      stop();
      if (room.seat === null) this.#sendOut(standIn);
      else this.#follow({ ...standIn, seat: room.seat }, room);
    });
  }

  /** A running game keeps its seat, to come back to. */
  #sendOut({ number, seat, room }: StandIn): void {
    const keepsSeat = room?.status !== 'waiting';
    this.#hangUp(number);
    this.#put(number, keepsSeat ? { number, seat, room: null } : null);
  }

  #hangUp(number: number): void {
    this.#clients.get(number)?.close();
    this.#clients.delete(number);
  }

  #put(number: number, standIn: StandIn | null): void {
    this.value = this.value.filter((other) => other.number !== number).concat(standIn ?? []);
  }
}

/** Frees the stand-ins' seats. It connects afresh, since the view may be gone by then. */
export async function dismissStandIns(roomId: string): Promise<void> {
  if (client.user) return;
  let number = 1;
  while ((await freeSeatOf(number, roomId)) || hasSatBefore(number + 1)) number++;
}

/** False if it had none. */
async function freeSeatOf(standIn: number, roomId: string): Promise<boolean> {
  const connection = connectAs(tokenOf(standIn));
  try {
    const room = await connection.join(roomId, { as: 'returning' });
    if (room.seat === null) return false;
    await room.remove(room.seat);
    return true;
  } catch (error) {
    if (isDenial(error)) return false;
    throw error;
  } finally {
    connection.close();
  }
}

export function useStandIns(room: LiveRoom): StandIns {
  const standIns = useMemo(() => new StandIns(room), [room]);
  useChanges(standIns);
  useEffect(() => () => standIns.close(), [standIns]);
  useEffect(() => void standIns.find().catch(showError), [standIns, countPeople(room)]);
  return standIns;
}
