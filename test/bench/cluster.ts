// One, two and three servers on one PostgreSQL and Redis, and the time that a failover takes.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import pg from 'pg';
import { connect } from '../../client/sdk/index.js';
import { drive } from '../../server/commands/load/drive.js';
import { KalahTable } from '../../server/commands/load/kalah-table.js';
import { daemon } from '../support/daemon.js';
import { noPostgres, sql, startPostgres } from '../support/postgres.js';
import { startProxy } from '../support/proxy.js';
import { noRedis, startRedis } from '../support/redis.js';
import { CLI, freePort } from '../support/server.js';
import { machine, medianAndSpread, printHead, printRow } from './report.js';

const ROOMS = 100;
const RATE = 500;
const SLICES = 5;
const FAILOVER = { players: 30, orchards: 10 };
const MS_PER_TICK = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: 'string', default: '10' } },
});
const seconds = Number(values.seconds);
const several = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));

/** The CPU time of these processes and their children, living or ended, from Linux's /proc. */
function cpuMs(pids) {
  let ticks = 0;
  for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
    try {
      const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
      if (!pids.includes(pid) && !pids.includes(Number(fields[1]))) continue;
      for (const field of fields.slice(11, 15)) ticks += Number(field);
    } catch {
      // The process has just ended.
    }
  }
  return ticks * MS_PER_TICK;
}

async function withServers(count, work) {
  const database = await postgres.createDatabase();
  const [servers, clients] = [[], []];
  try {
    while (servers.length < count) {
      const port = await freePort();
      const where = [`--port=${port}`, `--database=${database}`, `--redis=${redis.url}`];
      const args = [CLI, '--host=127.0.0.1', '--no-rate-limit', ...where];
      const server = daemon(process.execPath, args, 'Parlour is at');
      servers.push(Object.assign(server, { url: `http://127.0.0.1:${port}` }));
      await server.start();
    }
    const clientOf = ({ url }) => clients[clients.push(connect(url)) - 1];
    await work({ servers, database, clientOf });
  } finally {
    for (const client of clients) client.close();
    for (const server of servers) await server.stop();
  }
}

/** Opponents sit on different servers, where there are several. */
async function measureSpeed({ servers, clientOf }) {
  const tables = [];
  for (let n = 0; n < ROOMS; n++) {
    const players = [n, n + 1].map((turn) => clientOf(servers[turn % servers.length]));
    tables.push(new KalahTable(players, n));
    await tables[n].newGame();
  }
  const parts = [[postgres.server.pid], [redis.pid], servers.map(({ pid }) => pid)];
  await drive(tables, { seconds });
  for (const rate of [undefined, RATE]) {
    const before = parts.map(cpuMs);
    const slices = [];
    while (slices.length < SLICES) slices.push(await drive(tables, { seconds, rate }));
    const [moves, took] = ['moves', 'seconds'].map((figure) =>
      slices.reduce((sum, slice) => sum + slice[figure], 0),
    );
    const delay = (rank) =>
      medianAndSpread(slices.map(({ delays }) => delays.percentile(rank) / 1000));
    printRow(
      servers.length,
      rate ? 'paced' : 'flat out',
      Math.round(moves / took),
      ...parts.map((pids, n) => `${Math.round(((cpuMs(pids) - before[n]) * 1000) / moves)} µs`),
      delay(50),
      delay(99),
    );
  }
}

/** The first server stops, behind a round-robin balancer that goes on sending clients to it. */
async function measureFailover({ servers, database, clientOf }, { name, signal, boundMs }) {
  const balancer = await startProxy(servers.map(({ url }) => url));
  const observer = new pg.Client(database);
  try {
    await observer.connect();
    const players = await several(FAILOVER.players, async () => {
      const client = clientOf(balancer);
      return client.join((await client.create({ game: 'mario' })).id, { as: 'player' });
    });
    const planter = clientOf(servers[0]);
    const options = { intervalMs: 250, growths: 100 };
    await several(FAILOVER.orchards, () => planter.create({ game: 'orchard', options }));
    await sleep(1000);

    process.kill(servers[0].pid, signal);
    const stoppedAt = performance.now();
    const answered = Promise.all(players.map((room) => room.act({ type: 'collect', points: 1 })));
    const playedOn = answered.then(() => performance.now() - stoppedAt);
    let timersLateMs = 0;
    for (; performance.now() - stoppedAt < 3000; await sleep(10)) {
      const { rows } = await observer.query('SELECT min(due_at) AS due FROM rooms');
      timersLateMs = Math.max(timersLateMs, Date.now() - rows[0].due);
    }
    const against = (ms, bound) =>
      `${Math.round(ms)} ms (${ms <= bound ? 'within' : 'OVER'} ${bound})`;
    printRow(name, against(await playedOn, boundMs), against(timersLateMs, 1000));
  } finally {
    balancer.close();
    await observer.end();
  }
}

const PARTS = {
  async speed() {
    const cpu = ['PostgreSQL', 'Redis', 'Parlour'].map((part) => `${part} CPU a move`);
    printHead('Servers', 'Load', 'Moves a second', ...cpu, 'Delay p50, ms', 'Delay p99, ms');
    for (const count of [1, 2, 3]) await withServers(count, measureSpeed);
    console.log(`\nThe aim is a p99 under 20 ms when paced at ${RATE} moves a second.`);
  },
  async failover() {
    printHead('One of three is', `All ${FAILOVER.players} players have moved`, 'Latest timer');
    for (const fault of [
      { name: 'killed', signal: 'SIGKILL', boundMs: 3000 },
      { name: 'paused', signal: 'SIGSTOP', boundMs: 10_000 },
    ]) {
      await withServers(3, (cluster) => measureFailover(cluster, fault));
    }
  },
};

if (noPostgres || noRedis) process.exit(1);
if (!(seconds > 0) || positionals.some((part) => !PARTS[part])) {
  console.error('Usage: npm run bench:cluster -- [speed] [failover] [--seconds 10]');
  process.exit(1);
}
const postgres = await startPostgres({ fsync: true });
const redis = await startRedis();
try {
  const [{ server_version: version }] = await sql(postgres.adminUrl, 'SHOW server_version');
  console.log(`${machine}, PostgreSQL ${version}`);
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]();
} finally {
  await Promise.all([postgres.close(), redis.stop()]);
}
