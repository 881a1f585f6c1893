import type { Database, Parameter } from '../database.js';
import type { Change } from '../records.js';
import type { Connection } from './driver.js';
import type { RemoteSession } from './remote-session.js';
import { onlyReads, type Session } from './session.js';
import { toSteps } from './steps.js';

/** What a server has on its file. With two threads, nobody but a writer waits for a sync. */
export interface Serving {
  lock: Connection;
  reads: RemoteSession;
  writes: RemoteSession;
}

export class SqliteDatabase implements Database {
  readonly inList = 'IN (SELECT value FROM json_each(?))';
  #closed: Promise<void> | undefined;

  constructor(
    readonly schema: number,
    /** Works on the calling thread, which waits for the disk meanwhile. */
    readonly here: Session,
    private readonly serving?: Serving,
  ) {}

  query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    const session = onlyReads(sql) ? this.serving?.reads : this.serving?.writes;
    return (session ?? this.here).query(sql, parameters);
  }

  async write(changes: Change[]): Promise<boolean[]> {
    const session = this.serving?.writes ?? this.here;
    const turnedDown = new Set(await session.write(toSteps(changes)));
    return changes.map((_, index) => !turnedDown.has(index));
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  /** The last connection to close moves the log into the file, so that is one in a thread. */
  async #close(): Promise<void> {
    this.here.close();
    await this.serving?.reads.close();
    await this.serving?.writes.close();
    this.serving?.lock.close();
  }
}
