import { describeFailure } from '../app/failures.js';
import type { Log } from '../app/log.js';

const AWAY = 'away';
const DENIALS = ['NOAUTH', 'WRONGPASS', 'NOPERM'];
const CLUSTER_REPLIES = ['CROSSSLOT', 'MOVED', 'CLUSTERDOWN'];

interface Trouble {
  /** `AWAY`, or the code of what is wrong with a Redis that is there. */
  kind: string;
  /** Only ever in words: a driver's error may carry the command that sent the password. */
  cause: string;
}

/** What has gone wrong since Redis last worked. Each kind of trouble is logged once. */
export class Troubles {
  readonly #noted: Trouble[] = [];
  #logging = false;

  constructor(
    private readonly name: string,
    private readonly log: Log,
  ) {}

  /** Set if Redis has turned this server's user down, which waiting will not mend. */
  get denial(): string | undefined {
    return this.#noted.find(({ kind }) => DENIALS.includes(kind))?.cause;
  }

  startLogging(): void {
    this.#logging = true;
    for (const trouble of this.#noted) this.#tell(trouble);
  }

  note(error: unknown): void {
    const trouble = diagnose(error);
    // Any trouble may cost the connection too, which is then no news.
    if (this.#noted.some(({ kind }) => kind === trouble.kind || trouble.kind === AWAY)) return;
    this.#noted.push(trouble);
    if (this.#logging) this.#tell(trouble);
  }

  clear(): void {
    if (this.#noted.splice(0).length > 0) this.log.info(`${this.name} is back.`);
  }

  #tell({ kind, cause }: Trouble): void {
    if (kind === AWAY) this.log.warn(`${this.name} is away, so games go on more slowly: ${cause}.`);
    else this.log.error(`${this.name} cannot be used, so games go on more slowly: ${cause}.`);
  }
}

function diagnose(error: unknown): Trouble {
  const cause = describeFailure(error);
  if (!(error instanceof Error)) return { kind: AWAY, cause };
  // A transaction fails as EXECABORT, and the reason is with one of its commands.
  if ('previousErrors' in error && Array.isArray(error.previousErrors) && error.previousErrors[0]) {
    return diagnose(error.previousErrors[0]);
  }
  if (error.name === 'ReplyError') return diagnoseReply(cause);
  const code = 'code' in error ? String(error.code) : '';
  // The network's codes are one word, such as ECONNRESET, unlike those of TLS.
  const isTls = code.includes('_') && !('syscall' in error);
  return isTls ? { kind: code, cause: `TLS failed: ${cause}` } : { kind: AWAY, cause };
}

function diagnoseReply(reply: string): Trouble {
  const [kind = ''] = reply.split(' ');
  if (CLUSTER_REPLIES.includes(kind)) {
    return { kind, cause: `it is a Redis Cluster, and Parlour needs one plain primary (${reply})` };
  }
  // Redis quotes the arguments of a command that it does not know, which may be AUTH.
  return { kind, cause: reply.replace(/, with args .*/, '') };
}
