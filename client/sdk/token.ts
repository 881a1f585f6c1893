export const TOKEN_KEY = 'parlour.token';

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
  let token = given;
  try {
    const place = storage ?? window.localStorage;
    token ??= place.getItem(TOKEN_KEY) ?? randomId(16);
    place.setItem(TOKEN_KEY, token);
  } catch (error) {
    // Node has no window, and a browser's storage may be forbidden or full.
    if (storage) throw error;
  }
  return token ?? randomId(16);
}
