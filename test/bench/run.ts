// Plays many runs at once on a server that is held to one core, each with a spectator.
// npm run bench:run -- [--runs 100] [--seconds 60]
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { io } from 'socket.io-client';
import { LONGEST_STRETCH_TICKS } from '../../client/app/games/mario-run/pilot.js';
import { connect } from '../../client/sdk/index.js';
import { loadDriver } from '../../server/store/sqlite/driver.js';
import { KEY, unpackKeys } from '../../shared/games/mario-run/keys.js';
import { newRun } from '../../shared/games/mario-run/run.js';
import { ticksToMs, TICKS_PER_SECOND } from '../../shared/games/mario-run/units.js';
import { planRun } from '../support/runner.js';
import { onBytes, startOnOneCore } from './one-core.js';

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '100' }, seconds: { type: 'string', default: '60' } },
});
const [runs, seconds] = [Number(values.runs), Number(values.seconds)];
if (!(runs >= 2 && seconds > 0)) throw new Error('Give at least 2 runs and some seconds.');

const WARM_UP_SECONDS = 3;
const TOP_TILES_PER_SECOND = 9;

/** A clean run's inputs, as a page would send them. A busy player also hammers the trigger. */
function script(seed, busy) {
  const ticks = (WARM_UP_SECONDS + seconds) * TICKS_PER_SECOND;
  const plan = planRun(
    newRun('infinity', seed, 0),
    (ticks / TICKS_PER_SECOND) * TOP_TILES_PER_SECOND,
  );
  const planned = new Map(plan.map(({ tick, keys }) => [tick, keys]));
  const inputs = [];
  for (let tick = 0, steering = 0; tick < ticks; tick++) {
    steering = planned.get(tick) ?? steering;
    const keys = steering | (busy && tick % 10 < 5 ? KEY.shoot : 0);
    const last = inputs.at(-1);
    if (keys === last?.keys && tick - last.tick < LONGEST_STRETCH_TICKS) last.until++;
    else inputs.push({ tick, until: tick + 1, keys });
  }
  return inputs;
}

async function seat(url, seed) {
  const busy = seed % 10 === 0;
  const client = connect(url);
  const { id } = await client.create({ game: 'mario-run', options: { mode: 'infinity', seed } });
  const room = await client.join(id, { as: 'player' });
  const spectator = io(url, { transports: ['websocket'], forceNew: true });
  await spectator.emitWithAck('room:join', { roomId: id, as: 'spectator' });
  const counts = { sent: 0, sentAt: new Map(), bytes: 0, late: [] };
  return { busy, client, room, spectator, inputs: script(seed, busy), ...counts };
}

/** An input takes until its update reaches the spectator, so storing and sending count too. */
function measure(run) {
  onBytes(run.spectator, (bytes) => (run.bytes += bytes));
  run.spectator.on('room:update', ({ state }) => {
    const sentAt = run.sentAt.get(state.pausesAt);
    if (run.sentAt.delete(state.pausesAt)) run.late.push(Math.round(performance.now() - sentAt));
  });
}

async function play(run, startsAt) {
  const answers = [];
  for (const { tick, until, keys } of run.inputs) {
    await sleep(Math.max(0, startsAt + ticksToMs(until) - performance.now()));
    run.sentAt.set(until, performance.now());
    answers.push(run.room.act({ type: 'input', ...unpackKeys(keys), tick, until }));
    run.sent++;
  }
  await Promise.all(answers);
}

/** Notes how much of each run's log counts against its address so far. */
async function weighLogs(all, path) {
  const database = new (await loadDriver())(path);
  const size = database.prepare(
    'SELECT max(log_bytes) AS bytes FROM entries WHERE room = (SELECT serial FROM rooms WHERE id = ?)',
  );
  for (const run of all) run.stored = size.all(run.room.id)[0].bytes;
  database.close();
}

function report(all, cpu) {
  console.log(
    `${runs} runs for ${seconds} s on one core of ${cpus()[0].model}, Node ${process.version}`,
  );
  for (const busy of [false, true]) {
    const group = all.filter((run) => run.busy === busy);
    const inputs = group.reduce((sum, { sent }) => sum + sent, 0) / group.length / seconds;
    const most = Math.max(...group.map(({ bytes }) => bytes)) / seconds / 1000;
    const stored = group.reduce((sum, run) => sum + run.stored, 0) / group.length;
    const classMb = (40 * stored * 60) / (WARM_UP_SECONDS + seconds) / 1e6;
    console.log(
      `${group.length} with ${inputs.toFixed(1)} inputs/s: at most ${most.toFixed(1)} kB/s to a spectator, and 40 of them store ${classMb.toFixed(1)} MB a minute`,
    );
  }
  const late = all.flatMap((run) => run.late).sort((a, b) => a - b);
  const at = (share) => late[Math.ceil(share * late.length) - 1];
  console.log(
    `${late.length} inputs reached the spectator in: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, most ${at(1)} ms`,
  );
  console.log(`Server CPU: ${Math.round((100 * cpu) / seconds)}% of its core`);
}

const server = await startOnOneCore();
const all = [];
try {
  for (let seed = 0; seed < runs; seed++) all.push(await seat(server.url, seed));

  const start = performance.now();
  const playing = Promise.all(all.map((run, n) => play(run, start + (1000 * n) / runs)));
  await sleep(WARM_UP_SECONDS * 1000);
  const cpuBefore = await server.cpuSeconds();
  for (const run of all) measure(Object.assign(run, { sent: 0 }));
  await sleep(seconds * 1000);
  const measured = all.map((run) => ({ ...run, late: [...run.late] }));
  const cpu = (await server.cpuSeconds()) - cpuBefore;
  await weighLogs(measured, server.database);
  report(measured, cpu);
  await playing;
} finally {
  for (const { client, spectator } of all) for (const link of [client, spectator]) link.close();
  await server.stop();
}
