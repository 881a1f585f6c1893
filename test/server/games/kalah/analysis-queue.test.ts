import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { FairQueue } from '../../../../server/games/kalah/analysis-queue.js';

/** A job is named after its address and a number, such as `a1`, and runs until it is finished. */
function queueOf(limits = {}) {
  const queue = new FairQueue({
    running: 1,
    waiting: 5,
    waitingPerAddress: 3,
    retryAfterMs: 700,
    ...limits,
  });
  const started = [];
  const running = [];
  return {
    started,
    add: (name, signal = new AbortController().signal) =>
      queue.run(name[0], signal, () => {
        started.push(name);
        return new Promise((resolve, reject) => running.push({ resolve, reject }));
      }),
    async finish(count, how = 'resolve') {
      for (let job = 0; job < count; job++) {
        running.shift()[how](new Error('The job failed.'));
        await setImmediate();
      }
    },
  };
}

test('addresses take turns', async () => {
  const { add, finish, started } = queueOf();
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1', 'b2']) add(name);
  await finish(6);
  expect(started).toEqual(['a1', 'a2', 'b1', 'a3', 'b2', 'a4']);
});

test('only so many run at once, and finished jobs give their places back', async () => {
  const { add, finish, started } = queueOf({ running: 2 });
  for (const name of ['a1', 'a2', 'a3']) add(name);
  await setImmediate();
  expect(started).toHaveLength(2);
  await finish(3);
  for (const name of ['b1', 'b2', 'b3']) add(name);
  await setImmediate();
  expect(started).toEqual(['a1', 'a2', 'a3', 'b1', 'b2']);
});

test('one address cannot fill the queue, and a full queue refuses everyone', async () => {
  const { add } = queueOf();
  const refusal = (words) => ({
    code: 'RATE_LIMITED',
    retryAfterMs: 700,
    message: expect.stringContaining(words),
  });
  for (const name of ['a1', 'a2', 'a3', 'a4']) add(name);
  await expect(add('a5')).rejects.toMatchObject(refusal('one address'));
  for (const name of ['b1', 'c1']) add(name);
  await expect(add('d1')).rejects.toMatchObject(refusal('full'));
});

test('a job that leaves frees its place and never runs', async () => {
  const { add, finish, started } = queueOf({ waiting: 1 });
  const caller = new AbortController();
  add('a1');
  const leaving = add('b1', caller.signal);
  caller.abort();
  await expect(leaving).rejects.toThrow();
  await expect(add('b2', caller.signal)).rejects.toThrow();
  add('c1');
  await finish(2);
  expect(started).toEqual(['a1', 'c1']);
});

test('a job that fails passes its place on', async () => {
  const { add, finish, started } = queueOf();
  const failure = add('a1').catch((error) => error.message);
  add('a2');
  await finish(1, 'reject');
  expect([await failure, started]).toEqual(['The job failed.', ['a1', 'a2']]);
});
