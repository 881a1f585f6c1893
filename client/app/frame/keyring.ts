import { TOKEN_KEY } from '../../sdk/token.js';
import { client } from '../kit/client.js';

/** One to a line, the latest first. None is ever dropped, since each may be the only copy. */
const EARLIER_KEYS = 'parlour.earlier-token';

function stored(name: string): string | null {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/** The other keys that this browser has played under. */
export function earlierKeys(): string[] {
  return (
    stored(EARLIER_KEYS)
      ?.split('\n')
      .filter((key) => key && key !== client.token) ?? []
  );
}

/** This page is about to reload under another key. */
export const keyHasChanged = (): boolean => (stored(TOKEN_KEY) ?? client.token) !== client.token;

function keepOwnKey(): void {
  localStorage.setItem(EARLIER_KEYS, [client.token, ...earlierKeys()].join('\n'));
}

/** Throws, and changes nothing, if the browser cannot keep both keys. */
export function switchKey(key: string): void {
  keepOwnKey();
  localStorage.setItem(TOKEN_KEY, key);
  location.reload();
}

/** Has this tab follow when another one changes the key. */
export function followKey(): void {
  const follow = (): void => {
    if (!keyHasChanged()) return;
    keepOwnKey();
    location.reload();
  };
  addEventListener('storage', ({ key }) => key === TOKEN_KEY && follow());
  // A page that Back brings out of the browser's cache has missed that event.
  addEventListener('pageshow', ({ persisted }) => persisted && follow());
}
