import { expect, test } from 'vitest';
import { z } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { http } from '../support/client.js';
import { heavy } from '../support/heavy.js';

async function describeAction(action) {
  const { url } = await startApp({ games: [{ ...heavy, action }] });
  const document = await http(`${url}/openapi.json`);
  expect(JSON.stringify(document.body)).toContain('What this viewer may see.');
  return (await http(`${url}/info`)).body.gameDetails[0].action;
}

test('two schemas with one id are each described in their place', async () => {
  const from = z.string().meta({ id: 'Square', description: 'Where from.' });
  const to = z.boolean().meta({ id: 'Square' });
  expect((await describeAction(z.object({ from, to }))).properties).toEqual({
    from: { type: 'string', description: 'Where from.' },
    to: { type: 'boolean' },
  });
});

test('ids that would clash in the OpenAPI document do not reach it', async () => {
  const move = z.object({ by: z.string().meta({ id: 'MoveInput' }) }).meta({ id: 'Move' });
  expect(await describeAction(move)).toMatchObject({ properties: { by: { type: 'string' } } });
});

const endless = () => z.object({ next: z.lazy(endless).optional() });
const fail = () => {
  throw new Error('Not now.');
};

test.for([
  ['has no end', endless()],
  ['has a default that throws', z.string().default(fail)],
  ['has an example that is not JSON', z.int().meta({ examples: [1n] })],
])('a schema that %s is described as allowing anything', async ([, action]) => {
  expect(await describeAction(action)).toEqual({});
});

test('/info says what a game has for groups, and nothing of what it lacks', async () => {
  const party = {
    ...heavy,
    id: 'party',
    minSeats: () => 1,
    leave: (state) => ({ state }),
    signals: { schema: z.enum(['wave']) },
  };
  const { url } = await startApp({ games: [heavy, party] });
  const [plain, hosted] = (await http(`${url}/info`)).body.gameDetails;
  expect(Object.keys(plain)).toEqual(['id', 'bots', 'options', 'action']);
  expect(hosted).toMatchObject({
    hosted: true,
    leave: true,
    signals: { schema: { enum: ['wave'] }, from: 'players' },
  });
  expect(hosted).not.toHaveProperty('join');

  expect((await http(`${url}/info?schemas=false`)).body.gameDetails).toEqual([
    { ...plain, options: {}, action: {} },
    { ...hosted, options: {}, action: {}, signals: { schema: {}, from: 'players' } },
  ]);
});
