import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { RATES } from '../../server/limits/limits.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage } from '../support/browser.js';

test.skipIf(noChromium)('only the boards take credentials from another origin', async () => {
  const original = { ...RATES.httpRequests };
  onTestFinished(() => void Object.assign(RATES.httpRequests, original));
  Object.assign(RATES.httpRequests, { count: 9, seconds: 600 });
  const { url } = await startApp();
  const site = createServer((_request, response) => response.end('Elsewhere'));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  const page = await openPage(`http://127.0.0.1:${site.address().port}`);

  const call = (method, path, more) =>
    page.evaluate(
      ([address, options]) =>
        fetch(address, options).then(
          async (answer) => ({
            status: answer.status,
            body: await answer.json(),
            wait: answer.headers.get('retry-after'),
          }),
          () => 'blocked',
        ),
      [url + path, { method, credentials: 'include', ...more }],
    );
  const headers = { 'content-type': 'application/json', 'idempotency-key': 'first' };

  const created = await call('POST', '/api/boards/', { headers });
  expect(created).toMatchObject({ status: 200 });
  const pit = `/api/boards/${created.body.id}/pits/TWO`;
  const moved = await call('PUT', pit, { headers });
  expect(moved).toMatchObject({ status: 200, body: { currentPlayer: 'TWO' } });
  expect(await call('PUT', pit, { headers })).toEqual(moved);
  expect(await call('GET', '/api/boards')).toMatchObject({ body: [moved.body] });
  expect(await call('PUT', `${pit}S`)).toMatchObject({ status: 400 });
  expect(await call('GET', '/api/boards/nope')).toMatchObject({ status: 404 });
  expect(await call('PUT', '/api/boards/no/route')).toMatchObject({ status: 404 });

  expect(await call('GET', '/api/rooms')).toBe('blocked');
  const room = { headers, body: '{"game":"kalah"}', credentials: 'omit' };
  expect(await call('POST', '/api/rooms', room)).toMatchObject({ status: 201 });

  expect(await call('PUT', pit)).toMatchObject({ status: 429, wait: expect.any(String) });
});
