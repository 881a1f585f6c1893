import { EventEmitter, once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import cors from '@fastify/cors';
import helmet from '@fastify/helmet';
import serveFiles from '@fastify/static';
import swagger from '@fastify/swagger';
import Fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createServer } from '../../server/index.js';
import { ParlourError } from '../../shared/index.js';
import { http, stockClient } from '../support/client.js';
import { temporaryDatabase, temporaryFolder } from '../support/server.js';

const parlour = () => createServer({ database: temporaryDatabase(), logLevel: 'silent' });

async function serve(addRoutes, make = parlour) {
  const app = await make();
  onTestFinished(() => app.close());
  await addRoutes(app);
  return app.listen({ host: '127.0.0.1', port: 0 });
}

const failure = (message, fields) => Object.assign(new Error(message), fields);
const throwing = (error) => () => Promise.reject(error);

test('a host’s CORS covers their routes, and leaves Parlour’s open to all', async () => {
  const own = 'https://own.example';
  const url = await serve(async (app) => {
    await app.register(cors, { origin: own, methods: 'DELETE' });
    app.delete('/api/scores', () => ({}));
  });
  const allowed = async (method, path) => {
    const { headers } = await fetch(url + path, {
      method,
      headers: { origin: 'https://other.example', 'access-control-request-method': 'DELETE' },
    });
    return ['origin', 'methods'].map((name) => headers.get(`access-control-allow-${name}`));
  };
  expect(await allowed('OPTIONS', '/api/scores')).toEqual([own, 'DELETE']);
  expect(await allowed('DELETE', '/api/scores')).toEqual([own, null]);
  expect(await allowed('OPTIONS', '/api/rooms')).toEqual(['*', 'GET, POST, PUT']);
  for (const path of [
    '/api/rooms',
    '/info',
    '/parlour.js',
    '/socket.io/?EIO=4&transport=polling',
  ]) {
    expect(await allowed('GET', path)).toEqual(['*', null]);
  }
});

test('a host may have files, headers and an OpenAPI document of their own', async () => {
  const root = temporaryFolder();
  writeFileSync(join(root, 'rules.txt'), 'Be kind.');
  const url = await serve(async (app) => {
    await app.register(serveFiles, { root });
    await app.register(helmet);
    await app.register(swagger, { openapi: {} });
    app.get('/docs', () => app.swagger());
  });
  const file = await fetch(`${url}/rules.txt`);
  expect([await file.text(), file.headers.get('x-frame-options')]).toEqual([
    'Be kind.',
    'SAMEORIGIN',
  ]);
  expect(Object.keys((await http(`${url}/docs`)).body.paths)).toEqual(['/docs']);
  expect((await http(`${url}/openapi.json`)).body.paths).not.toHaveProperty('/docs');
  expect((await fetch(`${url}/info`)).headers.has('x-frame-options')).toBe(true);
  expect(await (await fetch(url)).text()).toContain('<title>Parlour</title>');
  expect((await http(`${url}/nothing`)).body.error.code).toBe('NOT_FOUND');
  expect((await stockClient(url, { transports: ['polling'] })).socket.connected).toBe(true);
});

test('a host’s errors are answered as in any Fastify app', async () => {
  const headers = { 'www-authenticate': 'Basic' };
  const routes = {
    '/401': throwing(failure('Log in.', { statusCode: 401, code: 'WHO', headers })),
    '/403': throwing(failure('Not yours.', { status: 403 })),
    '/409': (_request, reply) => reply.code(409).send(new Error('Taken.')),
    '/413': throwing({ statusCode: 413, message: 'Too long a poem.' }),
    '/503': throwing(failure('Back at noon.', { statusCode: 503 })),
    '/400': { schema: { querystring: { type: 'object', required: ['a'] } }, handler: () => '' },
  };
  const addRoutes = (app) => Object.entries(routes).forEach((route) => app.get(...route));
  const urls = [await serve(addRoutes), await serve(addRoutes, Fastify)];
  for (const path of Object.keys(routes)) {
    const [ours, stock] = await Promise.all(
      urls.map(async (url) => {
        const answer = await fetch(url + path);
        return [answer.status, answer.headers.get('www-authenticate'), await answer.json()];
      }),
    );
    expect(ours).toEqual(stock);
    expect(ours[0]).toBe(Number(path.slice(1)));
  }
});

test.for([
  [new ParlourError('NOT_FOUND', 'No such score.'), 404, 'NOT_FOUND', 'No such score.'],
  [new Error('secret'), 500, 'INTERNAL', 'Something went wrong on the server.'],
  [failure('secret', { statusCode: 500 }), 500, 'INTERNAL', 'Something went wrong on the server.'],
  [failure('secret', { statusCode: 200 }), 500, 'INTERNAL', 'Something went wrong on the server.'],
])('a host’s %s is answered %i in Parlour’s form', async ([error, status, code, message]) => {
  const url = await serve((app) => app.get('/own', throwing(error)));
  expect(await http(`${url}/own`)).toEqual({ status, body: { error: { code, message } } });
});

test('a host may set handlers for errors and unknown routes, and Parlour’s routes keep theirs', async () => {
  const url = await serve((app) => {
    app.setErrorHandler(({ message }, _request, reply) => reply.code(418).send({ oops: message }));
    app.setNotFoundHandler((_request, reply) => reply.code(404).send({ lost: true }));
    app.get('/own', throwing(new Error('Spilt.')));
  });
  expect(await http(`${url}/own`)).toEqual({ status: 418, body: { oops: 'Spilt.' } });
  expect(await http(`${url}/nothing`)).toEqual({ status: 404, body: { lost: true } });
  expect((await fetch(`${url}/nothing`)).headers.has('content-security-policy')).toBe(false);
  expect((await http(`${url}/api/rooms/nope`)).body.error.code).toBe('NOT_FOUND');
  expect((await http(`${url}/api/boards/nope`)).body.errors).toHaveLength(1);
  expect((await stockClient(url, { transports: ['polling'] })).socket.connected).toBe(true);
});

test(
  'closing waits for an answer under way, but not for its connection to be used again',
  { tags: 'slow' },
  async () => {
    const app = await parlour();
    const steps = new EventEmitter();
    app.get('/late', () => {
      steps.emit('asked');
      return once(steps, 'closing').then(() => 'late');
    });
    const answer = fetch(`${await app.listen({ host: '127.0.0.1', port: 0 })}/late`);
    await once(steps, 'asked');
    const closed = vi.fn();
    void app.close().then(closed);
    await expect.poll(() => app.server.listening).toBe(false);
    steps.emit('closing');
    expect(await (await answer).text()).toBe('late');
    await expect.poll(() => closed).toHaveBeenCalled();
  },
);
