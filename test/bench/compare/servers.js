import { execFileSync, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { hasManyAddresses } from './addresses.js';

const file = (path) => fileURLToPath(new URL(path, import.meta.url));

const peer = (kind, ...args) => ({
  kind,
  command: () => ({ args: [file(`../peers/${kind}-server.js`), ...args] }),
});

export async function parlourIn(checkout) {
  const built = (path) => resolve(checkout, 'dist', path);
  const shared = pathToFileURL(built('shared/index.js')).href;
  const { kalah } = await import(shared);
  return {
    kind: 'parlour',
    sdk: pathToFileURL(built('client/sdk/index.js')).href,
    /** A version that does not know `immutable` refuses a game that has it. */
    knowsImmutable: kalah.immutable === true,
    command: ({ game, limits = hasManyAddresses }) => ({
      args: [
        built('server/cli.js'),
        ...(game ? ['--game', file('../peers/parlour-game.js')] : []),
        ...(limits ? [] : ['--no-rate-limit']),
      ],
      env: { PARLOUR_SHARED: shared },
    }),
  };
}

export const SERVERS = {
  Parlour: await parlourIn(file('../../..')),
  Colyseus: peer('colyseus'),
  'Colyseus, flush per turn': peer('colyseus', 'per-turn'),
  'boardgame.io': peer('boardgame'),
  ws: peer('ws'),
};

/** Those of the named servers that are of one of these kinds. */
export const only = (names, ...kinds) => names.filter((name) => kinds.includes(SERVERS[name].kind));

export function installPeers() {
  const options = { cwd: file('../peers'), stdio: 'ignore' };
  if (spawnSync('npm', ['ls'], options).status !== 0)
    execFileSync('npm', ['ci', '--ignore-scripts'], options);
}
