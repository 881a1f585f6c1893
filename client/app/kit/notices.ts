import { useEffect } from 'preact/hooks';
import { client } from './client.js';
import { needsLogin } from './denial.js';
import { Store } from './store.js';

const KEPT_ANNOUNCEMENTS = 5;

export const announcements = new Store<{ id: number; text: string }[]>([]);
export const toast = new Store<{ text: string; needsLogin: boolean } | null>(null);

/** Tells a screen reader, after whatever it is still saying. */
export function announce(text: string): void {
  const earlier = announcements.value.slice(1 - KEPT_ANNOUNCEMENTS);
  announcements.value = [...earlier, { id: (earlier.at(-1)?.id ?? 0) + 1, text }];
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Shows why something failed: `room.act(action).catch(showError)`. */
export function showError(error: unknown): void {
  // A refused connection has the whole page to say so.
  if (!client.refusal) toast.value = { text: messageOf(error), needsLogin: needsLogin(error) };
}

export const tabStatus = new Store<string | null>(null);

/** Puts a few words, such as "Your turn", at the front of the tab's title. */
export function useTabStatus(status: string | null): void {
  useEffect(() => {
    tabStatus.value = status;
    return () => {
      tabStatus.value = null;
    };
  }, [status]);
}
