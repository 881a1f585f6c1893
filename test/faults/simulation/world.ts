import { Dice } from '../../../shared/games/mario-run/dice.js';
import { Clock } from './clock.js';
import { Failover } from './failover.js';
import { Server } from './server.js';

/** All that a seed decides, and the record of what everyone was told. */
export class World {
  clock = new Clock();
  stormy = true;
  outage = false;
  /** How often each thing happened. */
  counts = {};
  /** By room: the last `seq` that the database really holds. */
  stored = new Map();
  /** The ids of the actions that it holds. */
  applied = new Set();
  answers = [];
  /** The ids of actions that were sent together, each following the one before. */
  bursts = [];
  sightings = [];
  /** The states that history gave. */
  readings = [];
  /** What those who are still connected see in the end. */
  lastViews = [];
  seatings = [];
  /** Whom people have asked to remove, with the `seq` of the answer if it was ok. */
  removals = [];
  /** Those of all servers, and of dead ones that the others have yet to miss. */
  peers = new Set();
  problems = [];
  #tags = 0;

  constructor(seed, database, serverCount) {
    this.dice = new Dice(seed);
    this.database = {
      inList: database.inList,
      query: (sql, parameters) => this.clock.standStill(() => database.query(sql, parameters)),
      write: (changes) => this.clock.standStill(() => database.write(changes)),
    };
    this.failover = new Failover(this);
    this.alone = serverCount === 1;
    this.servers = Array.from({ length: serverCount }, () => new Server(this, this.alone));
  }

  count(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }

  fault(name, percent) {
    const happens = this.stormy && this.dice.chance(percent);
    if (happens) this.count(name);
    return happens;
  }

  pick(values) {
    return values[this.dice.roll(0, values.length - 1)];
  }

  newTag() {
    return `action ${++this.#tags}`;
  }

  wasStored(roomId, seq) {
    return seq <= this.stored.get(roomId) || this.failover.lostAt(roomId, seq).length > 0;
  }

  demand(holds, problem) {
    if (!holds) this.problems.push(new Error(problem));
  }

  /** Delivers a message once, twice or never, and maybe behind later ones. */
  transmit(kind, deliver) {
    const delay = () => this.dice.roll(1, this.fault(`delayed ${kind}`, 10) ? 2500 : 15);
    if (!this.fault(`dropped ${kind}`, 8)) this.clock.after(delay(), deliver);
    if (this.fault(`repeated ${kind}`, 10)) this.clock.after(delay(), deliver);
  }

  /** Troubles the servers and the database for as long as the storm lasts. */
  async rage() {
    const { clock, dice, servers } = this;
    while (this.stormy) {
      const index = dice.roll(0, servers.length - 1);
      if (this.fault('kill', 15)) {
        servers[index].alive = false;
        if (!this.alone) void servers[index].peers.expire();
        servers[index] = new Server(this, this.alone);
      }
      if (this.fault('pause', 15)) servers[index].pausedUntil = clock.now + dice.roll(100, 3000);
      if (this.fault('clock jump', 15)) servers[index].skewMs = dice.roll(-500, 500);
      if (!this.alone && this.fault('lost touch', 10)) {
        void servers[index].peers.loseTouch(dice.roll(500, 6000));
      }
      if (this.failover.roomId && this.fault('failover', 15)) await this.failover.loseTail();
      this.outage = this.fault('outage', 6);
      await clock.sleep(dice.roll(100, 900));
    }
    this.outage = false;
  }
}
