// A host whose onFinished is slow, throws every third time, and notes each success in a file.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import Fastify from 'fastify';
import { parlour } from '../../dist/server/index.js';

const flags = ['host', 'port', 'database', 'redis', 'results'];
const { values } = parseArgs({
  options: Object.fromEntries(flags.map((flag) => [flag, { type: 'string' }])),
});
const { host, port, database, redis, results } = values;

let calls = 0;
async function onFinished({ room, users }) {
  const fails = ++calls % 3 === 0;
  await sleep(100);
  if (fails) throw new Error('The ratings are away.');
  appendFileSync(results, `${JSON.stringify([room.id, room.result.winners, users])}\n`);
}

const app = Fastify();
await app.register(parlour, { database, redis, rateLimit: false, onFinished });
app.post('/games/:key', async ({ params: { key } }) => {
  const players = [{ id: `${key}-a` }, { id: `${key}-b` }];
  const { id } = await app.parlour.create({ game: 'kalah', key, players });
  await app.parlour.act(id, { seat: 0, id: 'last', action: { type: 'resign' } });
  return { id };
});
app.get('/games', ({ query }) => app.parlour.list({ status: 'finished', ...query }));
console.log(`Parlour is at ${await app.listen({ host, port: Number(port) })}`);
