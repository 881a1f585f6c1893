import type { GameInfo, ServerInfo } from '../../../shared/protocol/index.js';
import { client } from './client.js';
import { isDenial } from './denial.js';
import { showError } from './notices.js';
import { Store, useStore } from './store.js';

const RETRY_MS = 2000;

/** What this server offers. It is `null` until the server has said. */
export const serverInfo = new Store<ServerInfo | null>(null);

export function useGameInfo(game: string): GameInfo | undefined {
  return useStore(serverInfo)?.gameDetails.find(({ id }) => id === game);
}

function read(): void {
  client.info().then(
    (info) => (serverInfo.value = info),
    (error: unknown) => {
      if (client.refusal || isDenial(error)) showError(error);
      else setTimeout(read, RETRY_MS);
    },
  );
}

read();
// A server that comes back may offer other games, or other options.
let dropped = false;
client.onChange(() => {
  if (!client.connected) dropped = true;
  else if (dropped) read();
});
