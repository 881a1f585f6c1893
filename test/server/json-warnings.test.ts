/** @module-tag slow */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { http, stockClient } from '../support/client.js';
import { startServer, temporaryFolder } from '../support/server.js';

const SHARED = new URL('../../dist/shared/index.js', import.meta.url).href;

/** Hosts a game of one seat for each id, with these rules in place of ones that do nothing. */
async function host(rules, ids = ['odd']) {
  const args = ids.map((id) => {
    const file = join(temporaryFolder(), 'game.mjs');
    writeFileSync(
      file,
      `import { defineGame, z } from '${SHARED}';
      export default defineGame({
        id: '${id}',
        action: z.unknown(),
        seats: () => 1,
        setup: () => ({}),
        act: (state) => ({ state }),
        finished: () => false,
        ${rules}
      });`,
    );
    return `--game=${file}`;
  });
  const server = await startServer({ args });
  const ann = await stockClient(server.url);
  const { id } = await ann.create({ game: ids[0] });
  await ann.sit(id);
  const finalWarnings = async () => {
    await server.stop('SIGTERM');
    const lines = server.run.output.split('\n').filter((line) => line.includes('JSON'));
    return lines.map((line) => JSON.parse(line));
  };
  return { url: server.url, ann, id, finalWarnings };
}

test('what JSON changes is stored as JSON has it, with one warning for each path', async () => {
  const { url, ann, id, finalWarnings } = await host(`
    act: () => ({
      state: {
        seen: new Set(['secret']),
        hands: { 7: new Map(), 'Ann B': new Map() },
        at: new Date(0),
        deck: new (class Deck { top = 'secret' })(),
        scores: [1, NaN, NaN],
        best: -Infinity,
        holes: [undefined],
        rule: () => 'secret',
        fine: { absent: undefined, bare: Object.create(null) },
      },
      events: [{ at: new Date(0) }],
    })`);
  for (const action of [1, 2]) expect(await ann.act(id, action)).toMatchObject({ ok: true });

  expect((await http(`${url}/api/rooms/${id}`)).body.room.state).toEqual({
    seen: {},
    hands: { 7: {}, 'Ann B': {} },
    at: '1970-01-01T00:00:00.000Z',
    deck: { top: 'secret' },
    scores: [1, null, null],
    best: null,
    holes: [null],
    fine: { bare: {} },
  });
  const warnings = await finalWarnings();
  expect(warnings.map(({ msg }) => msg.split(', ')[1])).toEqual([
    'state.seen is a Set',
    'state.hands.* is a Map',
    'state.at is a Date',
    'state.deck is a Deck',
    'state.scores[] is NaN',
    'state.best is -Infinity',
    'state.holes[] is undefined',
    'state.rule is a function',
    'events[].at is a Date',
  ]);
  expect(warnings[0]).toMatchObject({ level: 40, game: 'odd', path: 'state.seen' });
  expect(JSON.stringify(warnings)).not.toContain('secret');
});

test('setup and wake are checked too, for each game and not for each room', async () => {
  const { ann, finalWarnings } = await host(
    `setup: (_options, { now }) => ({ seen: new Set(), due: now }),
    wakeAt: ({ due }) => due,
    wake: () => ({ state: { due: null, woken: new Map() } })`,
    ['odd', 'other'],
  );
  await expect.poll(() => ann.updates.at(-1)?.state).toHaveProperty('woken');
  for (const game of ['odd', 'other', 'other']) await ann.create({ game });
  expect((await finalWarnings()).map(({ game, path }) => `${game} ${path}`)).toEqual([
    'odd state.seen',
    'odd state.woken',
    'other state.seen',
  ]);
});

test('keys that players choose cannot flood the log', async () => {
  const { ann, id, finalWarnings } = await host(
    'act: (_state, keys) => ({ state: Object.fromEntries(keys.map((key) => [key, new Set()])) })',
  );
  for (const prefix of ['x'.repeat(100), 'a', 'b']) {
    const keys = Array.from({ length: 100 }, (_, n) => prefix + n);
    expect(await ann.act(id, keys)).toMatchObject({ ok: true });
  }
  const warnings = await finalWarnings();
  expect(warnings).toHaveLength(30);
  expect(warnings[0].path).toBe('state.*');
  expect(warnings.at(-1).msg).toContain('No more are logged for this game');
});
