import { client, playerName } from './client.js';
import { unreachable } from './reach.js';
import { Store, useChanges, useStore } from './store.js';

/** The server names a user right after the connection. A guest is known only by its not doing so. */
const GREETING_MS = 250;

/** The name that the site gives this player, which they cannot change here. */
export const fixedName = (): string | undefined => client.user?.name;

/** False while the name that this browser remembers may yet turn out not to be the player's. */
export const identified = new Store(false);

/** This page was a user's, and has come back from a drop as a guest's. */
export const loggedOut = new Store(false);

const identify = (): void => {
  identified.value = true;
};

let wasUser = false;
client.onChange(() => {
  wasUser ||= client.user !== null;
  loggedOut.value = wasUser && client.user === null;
  if (client.user) identify();
  else if (client.connected) setTimeout(identify, GREETING_MS);
});
unreachable.onChange(() => unreachable.value && identify());

/** Whether the site knows this player, whose seats then need no key. */
export function useIsUser(): boolean {
  useChanges(client);
  return client.user !== null;
}

/** The name under which this player sits down. */
export function useOwnName(): string {
  useChanges(client);
  const chosen = useStore(playerName);
  return fixedName() ?? chosen;
}
