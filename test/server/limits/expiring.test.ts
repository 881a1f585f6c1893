import { expect, test } from 'vitest';
import { Expiring } from '../../../server/limits/expiring.js';

test('keys that come and go take no more memory over time, and one that lasts is kept', () => {
  const values = new Expiring();
  values.set('lasting', { endsAt: Infinity }, 0);
  for (let now = 0; now < 1_000_000; now += 100) values.set(`${now}`, { endsAt: now + 2000 }, now);
  expect(values.size).toBeLessThan(150);
  expect(values.get('lasting', 1_000_000)).toBeDefined();
});
