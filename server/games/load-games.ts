import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Game } from '../../shared/game/game.js';
import { assertGame } from '../../shared/game/inspect.js';
import { describeFailure, PlainError } from '../app/failures.js';
import { BUILT_IN_GAMES, type HostedGame } from './built-in.js';

/** Checks the games that a server is to offer. A built-in one brings its bot and its routes. */
export function hostGames(games: (Game | HostedGame)[] = BUILT_IN_GAMES): HostedGame[] {
  const hosted = games.map((given, index) => {
    const entry = isHosted(given) ? given : { game: given };
    const builtIn = BUILT_IN_GAMES.find(({ game }) => game === entry.game);
    if (builtIn) return { ...builtIn, ...entry };
    const name = `games[${index}]`;
    const game = checked(entry.game, name);
    if (entry.bot !== undefined) checkBot(game, entry.bot, name);
    if (!['undefined', 'function'].includes(typeof entry.routes)) {
      throw refusal(name, '"routes" must be a Fastify plugin');
    }
    return entry;
  });
  const ids = hosted.map(({ game }) => game.id);
  const twice = ids.find((id, index) => ids.indexOf(id) !== index);
  if (twice !== undefined) throw new PlainError(`Two games have the id "${twice}".`);
  return hosted.map(({ game, bot, page, routes }) => ({ game, bot, page: folderOf(page), routes }));
}

/** Loads a module whose default export is a game. It may also export the game's `bot` and `page`. */
export async function loadGame(file: string): Promise<HostedGame> {
  const url = pathToFileURL(file);
  if (!isFile(url)) throw refusal(file, 'there is no such file');
  const exported = await exportsOf(url).catch((error: unknown) => {
    throw refusal(file, whyNotImported(error, url));
  });
  if (exported.default === undefined) {
    throw refusal(file, 'it has no default export (write "export default defineGame({ ... })")');
  }
  const game = checked(exported.default, file);
  const page = folderOf(exported.page);
  if (exported.bot === undefined) return { game, page };
  if (typeof exported.bot !== 'function') throw refusal(file, 'its export "bot" is no function');
  checkBot(game, url, file);
  return { game, page, bot: url };
}

/** Any other `page` means something else to its program, such as the game's web address. */
const folderOf = (page: unknown): URL | undefined =>
  page instanceof URL && page.protocol === 'file:' ? page : undefined;

type Exports = Record<string, unknown>;

const importModule = (url: URL): Promise<Exports> => import(url.href);

async function exportsOf(url: URL): Promise<Exports> {
  const { default: whole, ...named } = await importModule(url);
  // Node gives all the exports of a CommonJS module as its default, a compiled default included.
  return isCompiled(whole) ? { ...named, ...whole } : { ...named, default: whole };
}

const isCompiled = (whole: unknown): whole is object =>
  typeof whole === 'object' && whole !== null && ('default' in whole || '__esModule' in whole);

const isFile = (url: URL): boolean => statSync(url, { throwIfNoEntry: false })?.isFile() ?? false;

const isHosted = (given: unknown): given is HostedGame =>
  typeof given === 'object' && given !== null && 'game' in given;

const refusal = (name: string, reason: string): PlainError =>
  new PlainError(`Parlour cannot host ${name}: ${reason}.`);

function checked(game: unknown, name: string): Game {
  try {
    assertGame(game);
    return game;
  } catch (error) {
    throw refusal(name, describeFailure(error));
  }
}

function checkBot(game: Game, bot: unknown, name: string): void {
  if (!(bot instanceof URL && bot.protocol === 'file:' && isFile(bot))) {
    throw refusal(name, '"bot" must be the URL of a file that exports the bot');
  }
  if (!game.turn) throw refusal(name, 'it has a bot but no "turn" to say when the bot moves');
}

function whyNotImported(error: unknown, url: URL): string {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  if (code === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[cm]?ts"/.test(String(error))) {
    return `Node ${process.versions.node} does not load TypeScript (use Node 22.18 or later, run Parlour with tsx, or compile the file first)`;
  }
  const kind = error instanceof Error ? `${error.name}: ` : '';
  const line = lineOf(error, url);
  return `loading it fails${line ? ` at line ${line}` : ''} with ${kind}${describeFailure(error)}`;
}

function lineOf(error: unknown, url: URL): string | undefined {
  const path = fileURLToPath(url);
  const find = (report = ''): string | undefined =>
    /^\d+/.exec(report.replaceAll(url.href, path).split(`${path}:`)[1] ?? '')?.[0];
  const line = error instanceof Error ? find(error.stack) : undefined;
  if (line !== undefined || !(error instanceof SyntaxError)) return line;
  // The error of a failed import() does not say where the syntax is wrong.
  return find(spawnSync(process.execPath, ['--check', path], { encoding: 'utf8' }).stderr);
}
