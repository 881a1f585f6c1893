import { createHash, type Hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import serveFiles from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Game } from '../../shared/game/game.js';
import type { GameInfo } from '../../shared/protocol/http.js';
import { PlainError } from '../app/failures.js';
import type { HostedGame } from '../games/built-in.js';
import { assertNoDatabaseIn, hasPublicFile, isHidden } from './public-folder.js';

interface GamePage {
  /** With no link on the way to it. */
  folder: string;
  info: NonNullable<GameInfo['page']>;
}

/** The views that games bring for Parlour's frame, by the game's id. */
export type GamePages = Map<string, GamePage>;

export function checkGamePages(hosted: HostedGame[], database: string): GamePages {
  const pages: GamePages = new Map();
  for (const { game, page } of hosted) {
    if (page) pages.set(game.id, checkGamePage(game, fileURLToPath(page), database));
  }
  return pages;
}

function checkGamePage(game: Game, given: string, database: string): GamePage {
  const refusal = (reason: string): PlainError =>
    new PlainError(`Parlour cannot serve the page of "${game.id}": ${reason}.`);
  if (!existsSync(given)) throw refusal(`there is no folder ${given} (does it need a build?)`);
  const folder = realpathSync(given);
  if (!hasPublicFile(folder, 'index.js'))
    throw refusal(`${given} is not a folder with an index.js of its own`);
  assertNoDatabaseIn(given, database);
  const fingerprint = addFolder(createHash('sha256'), folder).digest('hex').slice(0, 16);
  return {
    folder,
    info: { fingerprint, css: hasPublicFile(folder, 'index.css'), solo: isSolo(game) },
  };
}

function isSolo(game: Game): boolean {
  const defaults = game.options.safeParse({});
  return defaults.success && game.seats(defaults.data) <= 1;
}

/** Names and contents alone count, so that all servers of one deploy agree. */
function addFolder(hash: Hash, folder: string): Hash {
  const entries = readdirSync(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (isHidden(entry.name)) continue;
    const path = join(folder, entry.name);
    hash.update(`/${entry.name}/`);
    if (entry.isDirectory()) addFolder(hash, path);
    else if (entry.isFile()) hash.update(readFileSync(path));
  }
  return hash;
}

/** Serves each view at `/games/ID/`, unless the site's own page has a file in that place. */
export async function serveGamePages(
  site: FastifyInstance,
  pages: GamePages,
  ownPage: string | null,
): Promise<void> {
  for (const [game, { folder, info }] of pages) {
    const overrides = ownPage === null ? [] : [join(ownPage, 'games', game)].filter(existsSync);
    await site.register(serveFiles, {
      root: [...overrides, folder],
      prefix: `/games/${game}/`,
      decorateReply: false,
      dotfiles: 'ignore',
      allowedPath: (path, root) => root !== folder || hasPublicFile(folder, path),
      etag: false,
      lastModified: false,
      setHeaders(reply, _path, { size, mtimeMs }) {
        // Size and time alone would miss a change in a package or an image, whose times are fixed.
        const etag = `"${info.fingerprint}-${size}-${mtimeMs}"`;
        reply.headers({ etag, 'cache-control': 'no-cache' });
        if (reply.request.headers['if-none-match']?.includes(etag)) reply.code(304);
      },
    });
  }
}
