import { inspect } from 'node:util';
import { z } from 'zod';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Services } from '../rooms/services.js';
import { within } from '../rooms/time.js';
import { PlainError } from './failures.js';
import type { Attempt, Credentials, ServerOptions } from './options.js';
import type { Purpose, User } from './parlour.js';

const PATIENCE_MS = 5000;
/** In 1973, and as seconds in the year 5138. */
const EARLIEST_EXPIRY = 1e11;

export const userSchema = z.object({
  id: z.string().min(1).max(200),
  name: z.string().nullish(),
  expiresAt: z
    .custom<number>(
      (at) => typeof at === 'number' && at >= EARLIEST_EXPIRY,
      'must be in milliseconds since 1970',
    )
    .nullish(),
});

const userOrGuest = userSchema.nullable();

const REFUSALS: Record<Purpose, string> = {
  create: 'You are not allowed to start this game.',
  sit: 'You are not allowed to play here.',
  watch: 'You are not allowed to watch this.',
  list: 'You are not allowed to see this list.',
};

export function checkHooks(options: ServerOptions): void {
  for (const name of ['authenticate', 'allow', 'onFinished'] as const) {
    if (['undefined', 'function'].includes(typeof options[name])) continue;
    throw new PlainError(`The option "${name}" must be a function.`);
  }
  if (!Array.isArray(options.origins ?? []))
    throw new PlainError('The option "origins" must be a list.');
}

/** Calls the site's `authenticate` and `allow`. Whatever goes wrong in them lets nobody in. */
export class Hooks {
  constructor(
    private readonly given: Pick<ServerOptions, 'authenticate' | 'allow'>,
    private readonly services: Pick<Services, 'time' | 'log'>,
  ) {}

  get authenticates(): boolean {
    return this.given.authenticate !== undefined;
  }

  get restricts(): boolean {
    return this.given.allow !== undefined;
  }

  async authenticate(credentials: Credentials): Promise<User | null> {
    const { authenticate } = this.given;
    const identify = async (): Promise<User | null> => {
      const user = (await authenticate?.(credentials)) ?? null;
      const { error } = userOrGuest.safeParse(user);
      if (error) throw new Error(`It gave no user: ${z.prettifyError(error)}`);
      return user;
    };
    const user = await this.#call('authenticate', identify, () => secretsOf(credentials));
    if ((user?.expiresAt ?? Infinity) > this.services.time.now()) return user;
    throw new ParlourError('UNAUTHENTICATED', 'Your login has expired.');
  }

  async allow(attempt: Attempt): Promise<void> {
    const { allow } = this.given;
    if (!allow || (await this.#call('allow', async () => allow(attempt))) === true) return;
    throw new ParlourError('FORBIDDEN', REFUSALS[attempt.to]);
  }

  async #call<Result>(
    name: string,
    hook: () => Promise<Result>,
    secrets = (): string[] => [],
  ): Promise<Result> {
    const { time, log } = this.services;
    try {
      return await within(time, PATIENCE_MS, hook());
    } catch (error) {
      if (error instanceof ParlourError) throw error;
      const cause = secrets().reduce(
        (rest, secret) => rest.replaceAll(secret, '[secret]'),
        textOf(error),
      );
      log.error({ cause }, `The ${name} hook failed`);
      throw new ParlourError('UNAVAILABLE', 'The server cannot check this right now. Try again.');
    }
  }
}

/** Only the text, since an HTTP client's error holds the whole request, with its headers. */
function textOf(error: unknown, depth = 3): string {
  if (!(error instanceof Error)) return inspect(error, { depth: 0, maxStringLength: null });
  const cause = error.cause && depth > 0 ? `\nCaused by ${textOf(error.cause, depth - 1)}` : '';
  return (error.stack ?? error.message) + cause;
}

/** A cookie too short to be a secret would only garble the text. */
function secretsOf({
  credential,
  headers: { cookie = '', authorization = '' },
}: Credentials): string[] {
  const values = cookie.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1).trim());
  const long = [...values, ...authorization.split(' ')].filter(({ length }) => length >= 8);
  return [...(credential ? [credential] : []), ...long].flatMap((secret) => [
    secret,
    new URLSearchParams(`=${secret}`).get('') ?? secret,
  ]);
}
