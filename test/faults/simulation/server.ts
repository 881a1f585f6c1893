import { COUNTS } from '../../../server/limits/limits.js';
import { GroupCommit } from '../../../server/store/group-commit.js';
import { OutOfOrder } from '../../../server/rooms/action-ids.js';
import { readHistory } from '../../../server/rooms/history.js';
import { Matchmaker } from '../../../server/rooms/matchmaker.js';
import { noPeers } from '../../../server/rooms/peers.js';
import { systemChance } from '../../../server/rooms/chance.js';
import { join, leave } from '../../../server/rooms/visits.js';
import { Rooms } from '../../../server/rooms/rooms.js';
import { startUpkeep } from '../../../server/rooms/upkeep.js';
import { Store } from '../../../server/store/store.js';
import { GAMES } from '../caravan.js';
import { TROUPES } from '../troupe.js';
import { unreliableDatabase } from './database.js';
import { UnreliablePeers } from './peers.js';

export const ALL_GAMES = new Map([...GAMES, ...TROUPES]);

/** The real rooms, store and chores, in a process that can be paused and killed. */
export class Server {
  alive = true;
  pausedUntil = 0;
  skewMs = 0;
  /** How many actions wait in its rooms. */
  #acting = 0;

  constructor(world, alone) {
    const { clock, dice } = world;
    const time = {
      now: () => clock.now + this.skewMs,
      soon: (task) => void time.after(0, task),
      after: (ms, task) => {
        const run = () => {
          if (clock.now < this.pausedUntil) cancel = clock.after(this.pausedUntil - clock.now, run);
          else if (this.alive) task();
        };
        let cancel = clock.after(ms, run);
        return () => cancel();
      },
    };
    const log = {
      info: () => undefined,
      warn: ({ had }) => had !== undefined && world.count('reload'),
      error: ({ err }) => err && world.problems.push(err),
    };
    const store = new Store(unreliableDatabase(world, time), log);
    this.world = world;
    this.time = time;
    this.peers = alone ? noPeers : new UnreliablePeers(world, time);
    this.rooms = new Rooms({
      games: ALL_GAMES,
      commits: new GroupCommit(store, time),
      peers: this.peers,
      limits: COUNTS,
      bots: {
        plays: () => true,
        choose: () =>
          new Promise((resolve) =>
            time.after(dice.roll(1, 700), () => resolve({ type: 'pass', tag: world.newTag() })),
          ),
      },
      chance: systemChance,
      store,
      time,
      log,
    });
    this.matchmaker = new Matchmaker(this.rooms);
    startUpkeep(this.rooms);
  }

  create({ owner }, request) {
    return this.rooms.create(this.rooms.plan(request, { owner }));
  }

  async join(viewer, { roomId, as }) {
    const room = await this.rooms.get(roomId);
    return viewer.enter(as, (arrival) => join(room, arrival));
  }

  async leave(viewer, { roomId }) {
    const room = await this.rooms.get(roomId);
    viewer.followers.delete(roomId);
    await leave(room, viewer, false);
  }

  match(viewer, request) {
    return viewer.enter('player', (arrival) =>
      this.matchmaker.match(this.rooms.plan(request), arrival),
    );
  }

  async act(viewer, move) {
    const { world } = this;
    viewer.sent.add(move.id);
    const resent = world.applied.has(move.id);
    const room = await this.rooms.get(move.roomId);
    const crowded = this.#acting >= COUNTS.queuedPerSeat;
    this.#acting++;
    const seq = await room
      .submit({ type: 'act', by: { owner: viewer.owner }, ...move }, { sender: viewer })
      .finally(() => this.#acting--)
      .catch((error) => {
        const { code } = error;
        if (error instanceof OutOfOrder) world.count('action out of order');
        const lost = world.failover.lost.some(({ actionId }) => actionId === `"${move.id}"`);
        const fair = code === 'RATE_LIMITED' ? crowded : !resent || lost || code === 'UNAVAILABLE';
        world.demand(fair, `${move.id} should not have been refused with ${code}.`);
        throw error;
      });
    if (resent) world.count('resent action');
    viewer.answered(move, seq);
    return seq;
  }

  async history(viewer, { roomId, after }) {
    const { owner, patches } = viewer;
    const reading = { after, limit: 20, patches, owner, maxBytes: 100_000 };
    viewer.read(await readHistory(this.rooms, roomId, reading));
  }

  rematch = this.#command('rematch');
  start = this.#command('start');
  remove = this.#command('remove');
  bot = this.#command('bot');

  #command(type) {
    return ({ owner }, { roomId, ...more }) => this.rooms.submit(roomId, { type, owner, ...more });
  }
}
