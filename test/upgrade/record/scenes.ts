import { setTimeout as sleep } from 'node:timers/promises';
import { get } from '../answers.js';
import { NAMES, player } from '../player.js';

const HOUR_MS = 3_600_000;
const TINY = { pits: 3, stones: 1 };
const RESIGN = { type: 'resign' };
const sow = (pit) => ({ type: 'sow', pit });

/** Leaves rooms of every kind on a server. Gives their ids by name, and every action's answer. */
export async function playScenes(url) {
  const [ann, bo, cy] = NAMES.map((name) => player(url, name));
  const played = { ids: {}, actions: [], puts: [] };
  const look = async (id) => (await get(`${url}/api/rooms/${id}`)).room;
  const ended = (id) => until(id, ({ status }) => status === 'finished');

  async function until(id, holds) {
    while (!holds(await look(id))) await sleep(20);
  }
  async function room(name, request, ...seated) {
    const { id } = (await ann.must('room:create', request)).room;
    for (const someone of seated) await someone.sit(id);
    return (played.ids[name] = id);
  }
  async function act(someone, roomId, action) {
    const request = { roomId, id: `"${played.actions.length}" \0 é`, action };
    const { seq } = await someone.must('room:act', request);
    played.actions.push({ name: NAMES[[ann, bo, cy].indexOf(someone)], request, seq });
  }
  async function rematch(name, id, ...asking) {
    for (const someone of asking) await someone.rematch(id);
    return (played.ids[name] = (await look(id)).next);
  }

  const waiting = await room('kalah, waiting', { game: 'kalah' }, bo);
  await bo.must('room:leave', { roomId: waiting });
  await ann.sit(waiting, `Ann "O’Hara" \\ 🎲`);
  played.ids['kalah, seeking'] = (await cy.must('room:match', { game: 'kalah' })).room.id;

  const running = await room('kalah, running', { game: 'kalah' }, ann, bo);
  await act(ann, running, sow(1));
  await bo.sit(running, 'Bob');

  const won = await room('kalah, won', { game: 'kalah' }, ann, bo);
  await act(ann, won, RESIGN);
  await rematch('kalah, rematch', won, ann, bo);
  await ann.sit(won, 'Annie');

  const drawn = await room('kalah, drawn', { game: 'kalah', listed: false }, ann, bo);
  await act(ann, drawn, { type: 'offer-draw' });
  await act(bo, drawn, { type: 'accept-draw' });
  await bo.rematch(drawn);

  for (const [name, initialMs] of [
    ['kalah, on the clock', HOUR_MS],
    ['kalah, lost on time', 1000],
  ]) {
    const id = await room(name, { game: 'kalah', options: { clock: { initialMs } } }, ann, bo);
    await act(ann, id, sow(1));
    await act(bo, id, sow(1));
  }
  await ended(played.ids['kalah, lost on time']);

  const open = await room('kalah, open', { game: 'kalah', open: true });
  await act(cy, open, RESIGN);
  await rematch('kalah, open rematch', open, cy);

  const withBot = await room('kalah, with a bot', { game: 'kalah', bots: { 0: 'easy' } }, cy);
  await until(withBot, ({ state }) => state.turn === 1);
  const bots = { game: 'kalah', options: TINY, bots: { 0: 'easy', 1: 'medium' } };
  const botsOnly = await room('kalah, bots only', bots);
  await ended(botsOnly);
  await ended(await rematch('kalah, bots’ rematch', botsOnly, cy));

  await room('mario, waiting', { game: 'mario' });
  const dead = await room('mario, dead', { game: 'mario' }, ann);
  for (let lives = 3; lives > 0; lives--) await act(ann, dead, { type: 'hit' });
  await rematch('mario, rematch', dead, ann);
  await act(ann, dead, { type: 'find', item: 'life' });

  await room('mario-run, waiting', { game: 'mario-run' });
  const keys = { type: 'input', left: false, right: true, jump: false, shoot: false };
  for (const name of ['mario-run, paused', 'mario-run, quit']) {
    const id = await room(name, { game: 'mario-run' }, bo);
    await act(bo, id, keys);
    await until(id, ({ state }) => state.distance > 0);
    await act(bo, id, name.endsWith('quit') ? { type: 'quit' } : { ...keys, pause: true });
  }

  await room('orchard, growing', { game: 'orchard', options: { intervalMs: HOUR_MS, growths: 1 } });
  const quick = { game: 'orchard', options: { intervalMs: 20, growths: 2 } };
  await ended(await room('orchard, grown', quick));

  for (const name of ['board, running', 'board, finished']) {
    const { id } = await get(`${url}/api/boards`, { method: 'POST' });
    const [path, headers] = [`/api/boards/${id}/pits/TWO`, { 'idempotency-key': 'first' }];
    played.puts.push({ path, headers, board: await get(url + path, { method: 'PUT', headers }) });
    played.ids[name] = id;
  }
  await act(cy, played.ids['board, finished'], RESIGN);

  for (const someone of [ann, bo, cy]) someone.close();
  return played;
}
