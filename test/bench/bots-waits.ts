// How long a person waits for the computer's move on a real server whose bots are busy.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { connect } from '../../client/sdk/index.js';
import { legalPits } from '../../shared/games/kalah/board.js';

const LOOPING_GAME = fileURLToPath(new URL('bots-looping-game.js', import.meta.url));
const PERSON_THINKS_MS = 500;
const LOOPING_ROOMS = 6;

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];
const ACTIONS = {
  kalah: (state) => ({ type: 'sow', pit: anyOf(legalPits(state)) }),
  looping: () => ({}),
};

const times = (count, start) => Promise.all(Array.from({ length: count }, start));

/** Half of the rooms have a player in them, and half have nobody. */
const loopingRooms = (run) =>
  times(LOOPING_ROOMS, async (_, index) => {
    const client = run.connect();
    const bots = index % 2 ? { 0: 'hard' } : { 0: 'hard', 1: 'hard' };
    const { id } = await client.create({ game: 'looping', bots });
    if (index % 2) await client.join(id, { as: 'player' });
  });

const SCENARIOS = [
  {
    name: 'easy, beside 60 unwatched rooms of hard bots',
    allowedMs: 1000,
    play: (run) => Promise.all([unwatchedRooms(run, 60), person(run, 'kalah', 'easy')]),
  },
  {
    name: `easy, beside a bot that loops in ${LOOPING_ROOMS} rooms`,
    allowedMs: 1000,
    play: (run) => loopingRooms(run).then(() => person(run, 'kalah', 'easy')),
  },
  {
    name: 'hard, in a class of 40',
    allowedMs: 2000,
    play: (run) => times(40, () => person(run, 'kalah', 'hard')),
  },
  {
    name: 'the looping bot itself, in a room where it works',
    allowedMs: Infinity,
    play: (run) => loopingRooms(run).then(() => person(run, 'looping', 'easy')),
  },
];

/** Plays game after game. */
async function person(run, game, level) {
  const client = run.connect();
  while (!run.over) {
    const { id } = await client.create({ game, bots: { 1: level } });
    const room = await client.join(id, { as: 'player' });
    while (!run.over && room.status === 'playing') {
      await sleep(PERSON_THINKS_MS);
      await playTurn(run, room, ACTIONS[game](room.state));
    }
  }
}

/** Acts, and waits until it is the person's turn again. The computer may earn extra moves. */
async function playTurn(run, room, action) {
  const actedAt = performance.now();
  const moveTimes = [];
  let stopListening;
  const answered = new Promise((resolve) => {
    stopListening = room.onUpdate(() => {
      moveTimes.push(performance.now());
      if (room.status !== 'playing' || room.state.turn === 0) resolve();
    });
  });
  await Promise.all([room.act(action), answered]);
  stopListening();
  const botTimes = moveTimes.slice(1);
  run.waits.push(...botTimes.map((at, index) => at - (botTimes[index - 1] ?? actedAt)));
  run.longestTurn = Math.max(run.longestTurn, moveTimes.at(-1) - actedAt);
}

/** Replaces the rooms that end, and counts the moves of each place. */
async function unwatchedRooms(run, count) {
  const client = run.connect();
  const request = { game: 'kalah', bots: { 0: 'hard', 1: 'hard' } };
  run.unwatchedMoves = await times(count, async () => {
    let moves = 0;
    while (!run.over) {
      const created = await client.create(request);
      let room = created;
      while (!run.over && room.status === 'playing') {
        await sleep(1000);
        room = (await client.request(`/api/rooms/${room.id}`)).room;
      }
      moves += room.seq - created.seq;
    }
    return moves;
  });
}

async function startServer(cli, folder) {
  const args = ['--host=127.0.0.1', '--port=0', '--no-rate-limit', `--game=${LOOPING_GAME}`];
  const child = spawn(process.execPath, [cli, ...args, `--database=${join(folder, 'bench.db')}`], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const [address] = /http:\/\/(127\.0\.0\.1|localhost):\d+/.exec(text) ?? [];
      if (address) resolve(address);
    });
    void exited.then(() => reject(new Error('The server did not start.')));
  });
  return { url, stop: () => child.kill('SIGKILL') && exited };
}

async function measure({ name, allowedMs, play }, { cli, seconds }) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-bench-'));
  const { url, stop } = await startServer(cli, folder);
  const clients = [];
  const run = { over: false, waits: [], longestTurn: 0, unwatchedMoves: null };
  run.connect = () => clients[clients.push(connect(url)) - 1];
  try {
    await Promise.all([play(run), sleep(seconds * 1000).then(() => (run.over = true))]);
  } finally {
    for (const client of clients) client.close();
    await stop();
    rmSync(folder, { recursive: true });
  }
  const waits = run.waits.sort((a, b) => a - b);
  const fewestMoves = run.unwatchedMoves && Math.min(...run.unwatchedMoves);
  if (!(waits.at(-1) <= allowedMs) || fewestMoves === 0) process.exitCode = 1;
  return {
    'a person plays': name,
    moves: waits.length,
    'median ms': Math.round(waits[waits.length >> 1]),
    'longest ms': Math.round(waits.at(-1)),
    'allowed ms': allowedMs,
    'longest turn ms': Math.round(run.longestTurn),
    'fewest unwatched moves': fewestMoves,
    'load average': Number(loadavg()[0].toFixed(1)),
  };
}

export async function measureWaits(settings) {
  const rows = [];
  for (const scenario of SCENARIOS) rows.push(await measure(scenario, settings));
  console.table(rows);
}
