import { Worker } from 'node:worker_threads';
import { builtFile } from '../../app/package.js';
import type { Answer, Request } from './worker.js';

/** A worker inherits Node's flags, and under `--input-type` it would refuse to start from a file. */
const PROGRAM = `import(${JSON.stringify(builtFile('server/store/sqlite/worker.js'))})`;
const SPARE_MS = 10_000;

/** A thread takes far longer to start than a server, and test suites start one after another. */
const spares = new Set<Thread>();

interface Waiting {
  resolve: (result: unknown[]) => void;
  reject: (error: unknown) => void;
}

/** A worker thread that answers requests. If it dies, those that it has not answered fail. */
export class Thread {
  readonly #worker = new Worker(PROGRAM, { eval: true });
  readonly #waiting = new Map<number, Waiting>();
  #lastId = 0;
  #death: Error | undefined;
  #ending: NodeJS.Timeout | undefined;

  private constructor() {
    let cause = new Error('the database’s thread has ended');
    this.#worker
      .on('message', ([id, result]: Answer) => {
        const waiting = this.#waiting.get(id);
        this.#waiting.delete(id);
        if (typeof result === 'string') waiting?.reject(new Error(result));
        else waiting?.resolve(result);
      })
      .on('error', (error) => (cause = error))
      .on('exit', () => {
        this.#death = cause;
        spares.delete(this);
        for (const { reject } of this.#waiting.values()) reject(cause);
      });
  }

  static take(): Thread {
    const [thread = new Thread()] = spares;
    spares.delete(thread);
    clearTimeout(thread.#ending);
    thread.#worker.ref();
    return thread;
  }

  get dead(): boolean {
    return this.#death !== undefined;
  }

  ask(request: Request): Promise<unknown[]> {
    return new Promise((resolve, reject) => {
      if (this.#death) throw this.#death;
      this.#worker.postMessage([++this.#lastId, request]);
      this.#waiting.set(this.#lastId, { resolve, reject });
    });
  }

  /** For a thread with no connection. From now on it does not keep the process alive. */
  release(): void {
    if (this.dead) return;
    spares.add(this);
    this.#worker.unref();
    this.#ending = setTimeout(() => {
      spares.delete(this);
      void this.#worker.terminate();
    }, SPARE_MS).unref();
  }
}
