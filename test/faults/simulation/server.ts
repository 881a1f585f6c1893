import { COUNTS } from '../../../server/limits/limits.js';
import { GroupCommit } from '../../../server/store/group-commit.js';
import { Matchmaker } from '../../../server/rooms/matchmaker.js';
import { noPeers } from '../../../server/rooms/peers.js';
import { systemChance } from '../../../server/rooms/chance.js';
import { join } from '../../../server/rooms/visits.js';
import { Rooms } from '../../../server/rooms/rooms.js';
import { startUpkeep } from '../../../server/rooms/upkeep.js';
import { Store } from '../../../server/store/store.js';
import { relay } from '../relay.js';
import { unreliableDatabase } from './database.js';
import { unreliablePeers } from './peers.js';

/** The real rooms, store and chores, in a process that can be paused and killed. */
export class Server {
  alive = true;
  pausedUntil = 0;
  skewMs = 0;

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
      warn: () => world.count('reload'),
      error: ({ err }) => err && world.problems.push(err),
    };
    const store = new Store(unreliableDatabase(world, time), log);
    this.world = world;
    this.time = time;
    this.peers = alone ? noPeers : unreliablePeers(world, this);
    this.rooms = new Rooms({
      games: new Map([[relay.id, relay]]),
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

  create(_viewer, request) {
    return this.rooms.create(this.rooms.plan(request));
  }

  async join(viewer, { roomId, as }) {
    const room = await this.rooms.get(roomId);
    return viewer.enter((welcome) => join(room, { viewer, as, welcome }));
  }

  match(viewer, request) {
    return viewer.enter((welcome) =>
      this.matchmaker.match(request, { viewer, as: 'player', welcome }),
    );
  }

  async act(viewer, move) {
    const resent = this.world.applied.has(move.id);
    const room = await this.rooms.get(move.roomId);
    const seq = await room
      .submit({ type: 'act', by: { owner: viewer.owner }, ...move })
      .catch((error) => {
        const lost = this.world.failover.lost.some(({ actionId }) => actionId === `"${move.id}"`);
        const fair = !resent || lost || error.code === 'UNAVAILABLE';
        this.world.demand(fair, `${move.id} was applied, and then refused with ${error.code}.`);
        throw error;
      });
    viewer.answered(move, seq);
    return seq;
  }

  async rematch(viewer, { roomId }) {
    await this.rooms.submit(roomId, { type: 'rematch', owner: viewer.owner });
  }
}
