import { randomUUID } from 'node:crypto';
import { io } from 'socket.io-client';
import { onTestFinished } from 'vitest';

/** A stock Socket.IO client that keeps what the server sends it. */
export async function stockClient(url, { token = randomUUID(), ...options } = {}) {
  const socket = io(url, {
    auth: { token },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
    ...options,
  });
  onTestFinished(() => void socket.disconnect());
  const client = {
    socket,
    token,
    updates: [],
    presence: null,
    ask: (name, payload) => socket.emitWithAck(name, payload),
    /** The answer, which has to be a success. */
    async must(name, payload) {
      const answer = await client.ask(name, payload);
      if (!answer.ok) throw new Error(`${name}: ${answer.error.code} ${answer.error.message}`);
      return answer;
    },
    create: async (request) => (await client.must('room:create', request)).room,
    sit: (roomId, name) => client.must('room:join', { roomId, as: 'player', name }),
    watch: (roomId) => client.must('room:join', { roomId, as: 'spectator' }),
    act: (roomId, action, more) =>
      client.ask('room:act', { roomId, id: randomUUID(), action, ...more }),
  };
  socket.on('room:update', (update) => client.updates.push(update));
  socket.on('room:presence', (presence) => (client.presence = presence));
  await new Promise((resolve, reject) =>
    socket.once('connect', resolve).once('connect_error', reject),
  );
  return client;
}

export async function seatedKalah(url, options) {
  const players = [await stockClient(url), await stockClient(url)];
  const { id } = await players[0].create({ game: 'kalah', options });
  await players[0].sit(id, 'Ann');
  await players[1].sit(id, 'Bo');
  return { id, players };
}

export async function http(url, method = 'GET', body) {
  const headers = body === undefined ? {} : { 'content-type': 'application/json' };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  return { status: response.status, body: text ? JSON.parse(text) : undefined };
}

export const sowing = (pit) => ({ type: 'sow', pit });

export const refusal = (code) => ({ ok: false, error: { code } });

/** One figure of `/metrics`, by its name and labels. */
export async function metric(url, name) {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`${name} `))?.slice(name.length));
}
