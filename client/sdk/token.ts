const STORAGE_KEY = 'parlour.token';

/** The part of `localStorage` that is used, spelt out for programs without the DOM's types. */
export interface TokenStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

/** Uses `getRandomValues`, since a page on plain http has no `randomUUID`. */
export function randomId(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The token to play under: the given one, else the kept one, else a new one. Keeps it. */
export function keepToken(given?: string, storage?: TokenStorage): string {
  const fresh = given ?? randomId(16);
  try {
    const place = storage ?? window.localStorage;
    const token = given ?? place.getItem(STORAGE_KEY) ?? fresh;
    place.setItem(STORAGE_KEY, token);
    return token;
  } catch (error) {
    if (storage) throw error;
    // Node has no window, and a browser may forbid storage: the token lasts as long as the client.
    return fresh;
  }
}
