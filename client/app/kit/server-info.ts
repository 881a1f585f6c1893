import type { GameInfo, ServerInfo } from '../../../shared/protocol/index.js';
import { client } from './client.js';
import { isDenial } from './denial.js';
import { showError } from './notices.js';
import { Store, useChanges, useStore } from './store.js';

const RETRY_MS = 2000;

/** It holds `null` until the server has said. */
function followInfo(query: { schemas?: boolean }): Store<ServerInfo | null> {
  const store = new Store<ServerInfo | null>(null);
  function read(): void {
    client.info(query).then(
      (info) => (store.value = info),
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
  return store;
}

/** What this server offers, without the games' schemas, which are most of its size. */
export const serverInfo = followInfo({ schemas: false });

export const infoOf = (game: string): GameInfo | undefined =>
  serverInfo.value?.gameDetails.find(({ id }) => id === game);

export type Traits = Partial<Pick<GameInfo, 'bots' | 'join' | 'leave'>>;

export function useTraits(game: string): Traits {
  useChanges(serverInfo);
  return infoOf(game) ?? {};
}

let withSchemas: Store<ServerInfo | null> | undefined;

/** With the game's schemas, which are read when first needed. */
export function useGameInfo(game: string): GameInfo | undefined {
  withSchemas ??= followInfo({});
  return useStore(withSchemas)?.gameDetails.find(({ id }) => id === game);
}
