import { expect, test } from 'vitest';
import { z } from 'zod';
import {
  BrokenJson,
  firstValue,
  toSend,
  variantFor,
  variantName,
  variantsOf,
} from '../../../client/app/forms/schema.js';
import { kalah } from '../../../shared/games/kalah/game.js';

const schemaOf = (type) => z.toJSONSchema(type, { io: 'input' });

test.each([
  ['Kalah’s options', kalah.options],
  ['Kalah’s action', kalah.action],
  ['a positive number', z.number().positive()],
  ['a negative number', z.number().negative()],
  ['a fraction', z.number().gt(0).lt(1)],
  ['a tuple', z.tuple([z.int().min(2), z.string(), z.boolean()])],
  ['a nullable choice', z.enum(['a', 'b']).nullable()],
  ['nested objects', z.object({ to: z.object({ x: z.int(), y: z.int().optional() }) })],
])('a form for %s starts with a valid value', (_, type) => {
  expect(type.safeParse(firstValue(schemaOf(type))).error).toBeUndefined();
});

test('a form starts with the defaults, and without what is optional', () => {
  expect(firstValue(schemaOf(kalah.options))).toEqual({ stones: 6, capture: 'always' });
});

test('variants are named by their tags, and a value finds its own', () => {
  const move = z.object({ fast: z.boolean(), type: z.literal('move') });
  const stop = z.object({ type: z.literal(['pass', 'quit']) });
  const variants = variantsOf(schemaOf(z.union([move, stop, z.string()])));
  expect(variants.map(variantName)).toEqual(['move', 'pass, quit', 'string']);
  expect([{ type: 'quit' }, 'hello'].map((value) => variantFor(variants, value))).toEqual([1, 2]);
});

test('broken JSON anywhere in a form is named, not sent', () => {
  expect(() => toSend({ a: { path: new BrokenJson('path') } })).toThrow('path is not valid JSON.');
});
