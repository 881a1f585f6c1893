// Plays many races at once on a server that is held to one core, each with 8 runners and a viewer.
// npm run bench:race -- [--races 25] [--seconds 30]
import { randomUUID } from 'node:crypto';
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { io } from 'socket.io-client';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { ticksToMs, TICKS_PER_SECOND } from '../../shared/games/mario-run/units.js';
import { Dice } from '../../shared/games/mario-run/dice.js';
import { input } from '../support/racer.js';
import { onBytes, startOnOneCore } from './one-core.js';

const { values } = parseArgs({
  options: { races: { type: 'string', default: '25' }, seconds: { type: 'string', default: '30' } },
});
const [races, seconds] = [Number(values.races), Number(values.seconds)];
if (!(races >= 1 && seconds > 0 && seconds <= 70)) {
  throw new Error('Give at least 1 race, and at most 70 seconds, so that nobody finishes.');
}

const RUNNERS = 8;
const TICKS_PER_INPUT = TICKS_PER_SECOND / 5;
const WARM_UP_SECONDS = 10;

const sockets = [];
/** Nothing is counted until the warm-up is over. */
let counts = null;

/** It gets patches, as the SDK does. It applies none, or this process would be the bottleneck. */
function connect(url) {
  const socket = io(url, {
    transports: ['websocket'],
    forceNew: true,
    auth: { token: randomUUID() },
  });
  sockets.push(socket);
  return socket;
}

async function ask(socket, name, request) {
  const answer = await socket.emitWithAck(name, request);
  if (!answer.ok) throw new Error(`${name} was refused: ${answer.error.message}`);
  return answer;
}

async function gather(url, seed) {
  const viewer = connect(url);
  const options = { length: 960, seed };
  const { room } = await ask(viewer, 'room:create', { game: 'mario-race', options, code: true });
  const roomId = room.id;
  const runners = Array.from({ length: RUNNERS }, () => connect(url));
  for (const runner of runners)
    await ask(runner, 'room:join', { roomId, as: 'player', patches: true });
  await ask(viewer, 'room:join', { roomId, as: 'spectator', patches: true });
  onBytes(viewer, (bytes) => counts && (counts.bytes[seed] += bytes));
  return { roomId, seed, viewer, runners };
}

async function start(race) {
  const { roomId, viewer } = race;
  await ask(viewer, 'room:start', { roomId });
  const { room } = await ask(viewer, 'room:join', { roomId, as: 'spectator', patches: true });
  return { ...race, startsAt: room.state.startsAt };
}

/** He runs and jumps blindly, so he collects, stomps, dies and restarts. */
async function run({ roomId, seed, runners, startsAt }, seat, endsAt) {
  const dice = new Dice(seed, seat);
  const answers = [];
  for (let tick = dice.roll(0, TICKS_PER_INPUT - 1); ; tick += TICKS_PER_INPUT) {
    const due = startsAt + ticksToMs(tick);
    if (due > endsAt) return Promise.all(answers);
    await sleep(Math.max(0, due - Date.now()));
    const action = input(tick, KEY.right | (dice.chance(60) ? KEY.jump : 0));
    const answer = ask(runners[seat], 'room:act', { roomId, id: String(tick), action });
    answers.push(answer.then(() => counts?.answeredMs.push(Date.now() - due)));
  }
}

function report({ bytes, answeredMs }, cpu) {
  const at = (share) => answeredMs.sort((a, b) => a - b)[Math.ceil(share * answeredMs.length) - 1];
  const each = answeredMs.length / races / RUNNERS / seconds;
  console.log(
    `${races} races for ${seconds} s on one core of ${cpus()[0].model}, Node ${process.version}`,
  );
  console.log(
    `${each.toFixed(1)} inputs/s from each of ${RUNNERS} runners were answered in: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`,
  );
  console.log(`At most ${(Math.max(...bytes) / seconds / 1000).toFixed(1)} kB/s to a viewer`);
  console.log(
    `Server CPU: ${Math.round((100 * cpu) / seconds)}% of its core, ${Math.round((1e6 * cpu) / answeredMs.length)} µs an input`,
  );
}

const server = await startOnOneCore();
try {
  const gathered = [];
  for (let seed = 0; seed < races; seed++) gathered.push(await gather(server.url, seed));
  const all = await Promise.all(gathered.map(start));
  const from = Math.max(...all.map(({ startsAt }) => startsAt)) + WARM_UP_SECONDS * 1000;
  const until = from + seconds * 1000;
  const running = all.flatMap((race) => race.runners.map((_, seat) => run(race, seat, until)));

  await sleep(from - Date.now());
  const cpuBefore = await server.cpuSeconds();
  counts = { bytes: Array(races).fill(0), answeredMs: [] };
  await Promise.all(running);
  report(counts, (await server.cpuSeconds()) - cpuBefore);
} finally {
  for (const socket of sockets) socket.close();
  await server.stop();
}
