import fc from 'fast-check';
import { expect, test } from 'vitest';
import { http, seatedKalah, sowing, stockClient } from '../support/client.js';
import { startServer } from '../support/server.js';
import { rawRequest, sendPackets } from './wire.js';

const RUNS = Number(process.env.RUNS ?? 10);
const timeout = 60_000 + RUNS * 2000;

const ODD = [
  ...[null, true, '', ' ', '\0', '\ud800', '__proto__', 'constructor', 'toString', "' OR 1=1 --"],
  ...[-1, 0, 0.5, 2 ** 31, 2 ** 53 - 1, 2 ** 63, -1e308, 'x'.repeat(5000), [], {}, [[]]],
  JSON.parse('{"__proto__":{"ok":1},"toString":1,"length":1e9,"constructor":{"prototype":1}}'),
];
const junk = fc.oneof(fc.constantFrom(...ODD), fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }));

/** A proper value in which any part may be missing or junk, so that the junk gets deep inside. */
function spoilt(value) {
  const isNested = typeof value === 'object' && value !== null;
  const parts = isNested && Object.entries(value).map(([key, part]) => [key, spoilt(part)]);
  const whole = !parts
    ? fc.constant(value)
    : Array.isArray(value)
      ? fc.tuple(...parts.map(([, part]) => part))
      : fc.record(Object.fromEntries(parts));
  return fc.oneof({ arbitrary: whole, weight: 14 }, junk, fc.constant(undefined));
}

const position = { pits: [[1, 2, 3, 0, 1, 2], [3, 0, 1, 2, 3, 1]], stores: [0, 3], turn: 0 }; // prettier-ignore
const CREATIONS = [
  { game: 'kalah', options: { pits: 4, stones: 3, clock: { initialMs: 5000, incrementMs: 0 } } },
  { game: 'kalah', options: { position }, bots: { 1: 'easy' }, listed: false },
  { game: 'mario', options: { mode: 'classic' }, open: true },
  { game: 'mario-run', options: { mode: 'classic', seed: 5 } },
  { game: 'mario-race', options: { length: 64, seed: 5 } },
  { game: 'orchard', options: { intervalMs: 50, growths: 2, oak: { growth: 9, trim: 8 } } },
];
const ACTIONS = {
  kalah: sowing(1),
  mario: { type: 'collect', points: 5 },
  'mario-run': { type: 'input', left: false, right: true, jump: false, shoot: false },
  orchard: {},
};

/** A real process, since a crash is one of the things to find. */
async function startTarget() {
  const server = await startServer({ args: ['--no-rate-limit'] });
  const expectUnharmed = async () => {
    expect(server.run.output).not.toMatch(/"level":[56]0|Error|Warning/);
    const { id, players } = await seatedKalah(server.url);
    expect(await players[0].act(id, sowing(0))).toEqual({ ok: true, seq: 3 });
  };
  return { url: server.url, expectUnharmed };
}

test('every request is answered, whatever its payload', { timeout }, async () => {
  const { url, expectUnharmed } = await startTarget();
  const client = await stockClient(url);
  const examples = [
    ...CREATIONS.map((request) => ['room:create', request]),
    ...CREATIONS.map(({ game, options }) => ['room:match', { game, options, name: 'Ann' }]),
    ...['room:mine', 'server:time', 'error', '__proto__', 'room:update', 7].map((n) => [n, {}]),
  ];
  for (const [game, action] of Object.entries(ACTIONS)) {
    const { id: roomId } = await client.create({ game, open: true });
    const { id: seatedId } = await client.create({ game });
    examples.push(
      ['room:act', { roomId, id: 'a', action }],
      ['room:act', { roomId: seatedId, id: 'a', action, after: 1 }],
      ['room:join', { roomId: seatedId, as: 'player', name: 'Ann' }],
      ['room:leave', { roomId: seatedId, keepSeat: false }],
      ['room:rematch', { roomId }],
    );
  }
  const extras = fc.array(fc.oneof(junk, fc.uint8Array()), { maxLength: 2 });
  const requests = examples.map(([name, example]) =>
    fc.tuple(
      fc.constant(name),
      fc.oneof({ arbitrary: spoilt(example), weight: 3 }, fc.uint8Array()),
    ),
  );
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(fc.oneof(...requests), extras, async (request, more) => {
      client.socket.emit(...request, ...more);
      const { ok, error } = await client.socket.timeout(20_000).emitWithAck(...request, ...more);
      outcomes.add(ok ? 'ok' : error.code);
      expect(error?.code ?? '').not.toMatch(/INTERNAL|UNAVAILABLE/);
    }),
    { numRuns: RUNS * 100 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(['ok', 'BAD_REQUEST', 'NOT_FOUND']));
  await expectUnharmed();
});

const FRAMES = {
  'reserved names': ['connect', 'disconnect', 'disconnecting', 'newListener', 'error'].map(
    (name) => `21["${name}",{}]`,
  ),
  'no payload': ['2["room:act"]', '21["room:join"]', '21[]', '2', '21[null]', '21[{}]', '2{}'],
  'odd acknowledgements': ['31[]', '61-1[]', `2${'9'.repeat(400)}["room:mine"]`, '2-1["a"]'],
  'other packet types': ['', '0', '0{"token":5}', '0[]', '0/other,', '1', '4{}', '9', 'x'],
  'broken binary': [Buffer.from('2[]'), '51-["a",{"_placeholder":true,"num":9}]', '5999-["a"]'],
  'deep nesting': ['21', '51-1'].map((type) => `${type}["a",${'['.repeat(6e4)}${']'.repeat(6e4)}]`),
  'many arguments': ['room:act', 'error'].map((name) => `21["${name}"${',0'.repeat(65_000)}]`),
};

test.for(['websocket', 'polling'])('malformed frames by %s', { timeout }, async (transport) => {
  const { url, expectUnharmed } = await startTarget();
  const frames = Object.values(FRAMES).flat();
  const mixed = fc.array(fc.oneof(fc.constantFrom(...frames), fc.string()), { maxLength: 4 });
  const cases = [
    ...frames.map((frame) => [frame]),
    ...FRAMES['deep nesting'].map((frame) => [frame, Buffer.from('a')]),
    ...fc.sample(mixed, RUNS * 2),
  ];
  const endings = new Set();
  for (const packets of cases) {
    const { received, hungUp } = await sendPackets(url, packets, { transports: [transport] });
    expect(received.join()).not.toContain('INTERNAL');
    endings.add(hungUp);
  }
  expect(endings).toEqual(new Set([true, false]));
  await expectUnharmed();
});

test('any token connects or is told what a token is', { timeout }, async () => {
  const { url, expectUnharmed } = await startTarget();
  for (const token of [...ODD, ...fc.sample(junk, RUNS)]) {
    const outcome = await stockClient(url, { token }).then(() => 'connected', String);
    expect(outcome).toMatch(/^connected$|The token must be a string of 22 to 128 characters/);
  }
  await expectUnharmed();
});

test('no HTTP request gets a 500', { timeout }, async () => {
  const { url, expectUnharmed } = await startTarget();
  const { id } = (await http(`${url}/api/boards`, 'POST')).body;
  const { paths } = (await http(`${url}/openapi.json`)).body;
  const routes = [
    ...Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method.toUpperCase(), path]),
    ),
    ...['/', '/rooms/{id}', '/assets/{file}', '/socket.io/', '/{x}'].map((path) => ['GET', path]),
  ];
  const word = fc.oneof(
    fc.constantFrom('%', '%00', '%ff', '..', '%2e%2e%2f', '/', '', '\\', '-1', '1e99', '__proto__'),
    fc.constantFrom('9007199254740991', '1', 'kalah', 'true', 'a'.repeat(300)),
    fc.string({ unit: 'binary' }).map(encodeURIComponent),
  );
  const names = ['game', 'status', 'limit', 'cursor', 'live', 'after', 'EIO', 'sid', '__proto__'];
  const headers = {
    'content-type': ['application/json', 'application/json', 'text/plain', ';', 'a/b; charset=x'],
    'x-forwarded-for': [',', '::', '[::1]:x'],
    'idempotency-key': ['', 'é', 'k'.repeat(99)],
    'accept-encoding': ['br', 'gzip;q=x', ','],
    host: ['', '[', 'a:b:c'],
    origin: ['null', '\\'],
    range: ['bytes=9-1', 'x'],
  };
  const request = fc.record({
    route: fc.constantFrom(...routes),
    otherMethod: fc.oneof(
      { arbitrary: fc.constant(null), weight: 4 },
      fc.constantFrom('HEAD', 'OPTIONS', 'DELETE', 'POST'),
    ),
    id: fc.oneof(fc.constant(id), word),
    word: fc.oneof(fc.constant('two'), word),
    query: fc.array(fc.tuple(fc.constantFrom(...names), word), { maxLength: 2 }),
    headers: fc.record(
      Object.fromEntries(Object.entries(headers).map(([n, all]) => [n, fc.constantFrom(...all)])),
      { requiredKeys: ['content-type'] },
    ),
    body: fc.oneof(
      fc.string(),
      ...[...CREATIONS, { position, timeMs: 10 }].map((body) =>
        spoilt(body).map((value) => JSON.stringify(value)),
      ),
    ),
  });
  const statuses = new Set();
  const send = async (sent) => {
    const { status, answer } = await rawRequest(url, sent);
    statuses.add(status);
    expect(status, `${JSON.stringify(sent)}\n${answer}`).toBeLessThan(500);
  };
  for (const { route, otherMethod, id, word, query, ...rest } of fc.sample(request, RUNS * 100)) {
    const path = route[1].replace('{id}', () => id).replace(/\{\w+\}/, () => word);
    const target = `${path}?${query.map((pair) => pair.join('=')).join('&')}`;
    await send({ method: otherMethod ?? route[0], target, ...rest });
  }
  for (const target of [
    '*',
    '//',
    '/?',
    '/#',
    'http://localhost',
    'http://[/',
    '/rooms//',
    '/assets/',
  ]) {
    for (const method of ['GET', 'OPTIONS']) await send({ method, target });
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 400, 404]));
  await expectUnharmed();
});
