import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { http, seatedKalah, sowing, stockClient } from '../support/client.js';
import { noCluster } from '../support/cluster.js';
import { daemon } from '../support/daemon.js';
import { besideInitdb, POSTGRES_PASSWORD, sql, startPostgres } from '../support/postgres.js';
import { redisServer } from '../support/redis.js';
import { freePort } from '../support/server.js';
import { buildImage } from './image.js';
import { CHECKOUT } from './project.js';

const folder = mkdtempSync(join(tmpdir(), 'parlour-image-'));
let image;
beforeAll(async () => void (image = await buildImage(folder)), 600_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const run = promisify(execFile);

async function startContainer(args, variables) {
  const container = await image.run(args, variables);
  await expect.poll(container.health, { timeout: 45_000, interval: 250 }).toBe(0);
  return container;
}

test('the image serves from its volume, reports its health and stops in good order', async () => {
  const { USER, VOLUME, EXPOSE } = image.settings;
  expect([USER, image.env.HOST, image.env.PORT]).toEqual(['node', '0.0.0.0', EXPOSE]);
  expect(existsSync(image.inside('/app/node_modules/typescript'))).toBe(false);

  const game = '/app/games/sealed-bids.js';
  cpSync(join(CHECKOUT, 'test/browser/support/sealed-bids.js'), image.inside(game));
  const first = await startContainer(['--game', game]);
  expect((await http(`${first.url}/info`)).body.games).toContain('sealed-bids');
  expect(await (await fetch(first.url)).text()).toContain('<title>Parlour');
  const { id, players } = await seatedKalah(first.url);
  await players[0].act(id, sowing(1));
  expect(await first.exec(['parlour', 'rooms'])).toContain(id);

  expect(await first.stop('SIGTERM')).toBe(0);
  expect(await first.health()).toBe(1);
  expect(readdirSync(image.inside(VOLUME)).sort()).toEqual(['parlour.db', 'parlour.db.lock']);
  const second = await startContainer();
  expect((await http(`${second.url}/api/rooms/${id}`)).body.room.seq).toBe(3);
}, 180_000);

test.skipIf(noCluster)(
  'the servers of the Compose file share their rooms',
  { timeout: 180_000 },
  async () => {
    const variables = { POSTGRES_PASSWORD, PUBLIC_URL: '' };
    const text = readFileSync(join(CHECKOUT, 'docs/compose.yaml'), 'utf8');
    const { services, configs } = parse(
      text.replace(/\$\{(\w+).*?\}/g, (_, name) => `'${variables[name]}'`),
    );

    const postgres = await startPostgres();
    onTestFinished(postgres.close);
    const { POSTGRES_DB, POSTGRES_USER } = services.postgres.environment;
    await sql(postgres.adminUrl, `CREATE DATABASE ${POSTGRES_DB} OWNER ${POSTGRES_USER}`);
    const postgresPort = new URL(postgres.adminUrl).port;
    const [, isReady, ...readyFlags] = services.postgres.healthcheck.test;
    await run(besideInitdb(isReady), [...readyFlags, `--port=${postgresPort}`]);

    const redisPort = String(await freePort());
    const [, ...redisFlags] = services.redis.command;
    const redis = daemon(
      redisServer,
      [...redisFlags, '--bind', '127.0.0.1', '--port', redisPort],
      'Ready to accept',
    );
    await redis.start();
    onTestFinished(() => redis.stop());
    const [, client, ...ping] = services.redis.healthcheck.test;
    expect((await run(client, ['-p', redisPort, ...ping])).stdout).toBe('PONG\n');

    const onLoopback = (value) =>
      value
        .replace('postgres:5432', `127.0.0.1:${postgresPort}`)
        .replace('redis:6379', `127.0.0.1:${redisPort}`);
    const upstreams = /reverse_proxy (.*) \{/.exec(configs.caddy.content)[1].split(' ');
    const [one, two] = await Promise.all(
      upstreams.map((upstream) => {
        const [name, port] = upstream.split(':');
        const { build, command, environment } = services[name];
        expect([join(CHECKOUT, 'docs', build, '/'), port]).toEqual([CHECKOUT, image.env.PORT]);
        const settings = Object.entries(environment).map(([key, value]) => [
          key,
          onLoopback(value),
        ]);
        return startContainer(command, Object.fromEntries(settings));
      }),
    );

    const [ann, bo] = [await stockClient(one.url), await stockClient(two.url)];
    const { id } = await ann.create({ game: 'kalah' });
    await ann.sit(id, 'Ann');
    await bo.sit(id, 'Bo');
    // Only Redis tells a server who is online at the other.
    await expect.poll(() => bo.presence?.online).toEqual([true, true]);
    await ann.act(id, sowing(1));
    expect(await one.stop('SIGTERM')).toBe(0);
    expect(await bo.act(id, sowing(1))).toEqual({ ok: true, seq: 4 });
    expect(await two.exec(['parlour', 'rooms'])).toContain('Ann, Bo');

    await postgres.crash();
    await expect.poll(two.health).toBe(1);
  },
);
