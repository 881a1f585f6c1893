/** Rejects as soon as the signal aborts. If the work then succeeds all the same, it is undone. */
export async function unlessAborted<Result>(
  work: Promise<Result>,
  signal?: AbortSignal,
  undo?: (result: Result) => Promise<void>,
): Promise<Result> {
  if (!signal) return work;
  await new Promise<void>((resolve) => {
    const done = (): void => {
      signal.removeEventListener('abort', done);
      resolve();
    };
    signal.addEventListener('abort', done);
    work.then(done, done);
    if (signal.aborted) done();
  });
  if (signal.aborted) work.then(undo).catch(ignore);
  signal.throwIfAborted();
  return work;
}

/** For the failure of work that nobody waits for any more. */
export function ignore(): undefined {
  return undefined;
}
