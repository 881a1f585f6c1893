import { Command } from 'commander';
import { createServer } from '../app/create-server.js';
import { PlainError } from '../app/failures.js';
import { BUILT_IN_GAMES, type HostedGame } from '../games/built-in.js';
import { loadGame } from '../games/load-games.js';
import {
  databaseFlag,
  hostAddress,
  isWhole,
  LOG_LEVELS,
  logLevel,
  pathOrUrl,
  setting,
  webAddress,
  wholeNumber,
} from './flags.js';
import { listen } from './listen.js';

const DAY_MS = 86_400_000;

interface Flags {
  port: number;
  host: string;
  database: string;
  redis: string;
  publicUrl: string;
  game?: string[];
  games?: string;
  page: string;
  trustProxy?: string | true;
  retentionDays?: number;
  rateLimit: boolean;
  logLevel: string;
}

export const serveCommand = new Command('serve')
  .description('run the server (the default)')
  .addOption(
    setting('--port <number>', 'the port to listen on', wholeNumber(0, 65_535), 8080).env('PORT'),
  )
  .addOption(
    setting(
      '--host <address>',
      'use 0.0.0.0 to let other machines in',
      hostAddress,
      'localhost',
    ).env('HOST'),
  )
  .addOption(databaseFlag())
  .addOption(
    setting('--redis <url>', 'join the other servers on the same PostgreSQL', pathOrUrl, '').env(
      'REDIS_URL',
    ),
  )
  .addOption(
    setting('--public-url <url>', 'what invite links and QR codes carry', webAddress, '').env(
      'PUBLIC_URL',
    ),
  )
  .option(
    '--game <file>',
    'also host the game that this module exports as default (repeatable)',
    (file, earlier?: string[]) => [...(earlier ?? []), file],
  )
  .option('--games <ids>', 'offer only these games, separated by commas')
  .addOption(setting('--page <folder>', 'serve your own page from this folder', String, ''))
  .option(
    '--trust-proxy [proxies]',
    'take addresses from X-Forwarded-For: one hop, a number of hops, or a list of ranges',
  )
  .option(
    '--retention-days <days>',
    'delete rooms that have been idle for this long',
    wholeNumber(1, 36_500),
  )
  .option('--no-rate-limit', 'for load tests: lift every limit on rates and counts')
  .addOption(
    setting(
      '--log-level <level>',
      `the least that is logged: ${LOG_LEVELS.join(', ')}`,
      logLevel,
      'info',
    ).env('LOG_LEVEL'),
  )
  .action(serve);

async function serve({
  port,
  host,
  game: files = [],
  games,
  trustProxy,
  retentionDays,
  ...flags
}: Flags): Promise<void> {
  const publicUrl = flags.publicUrl || undefined;
  const own: HostedGame[] = [];
  // One by one, since CommonJS cannot require a module that another game is still importing.
  for (const file of files) own.push(await loadGame(file));
  const app = await createServer({
    ...flags,
    publicUrl,
    redis: flags.redis || undefined,
    page: flags.page || undefined,
    games: chooseGames([...own, ...BUILT_IN_GAMES], games),
    trustProxy:
      typeof trustProxy === 'string' && isWhole(trustProxy) ? Number(trustProxy) : trustProxy,
    retentionMs: retentionDays && retentionDays * DAY_MS,
  });
  await listen(app, host, port, publicUrl);
}

function chooseGames(available: HostedGame[], list?: string): HostedGame[] {
  if (list === undefined) return available;
  return [...new Set(list.toLowerCase().match(/[^\s,]+/g) ?? [''])].map((id) => {
    const hosted = available.find(({ game }) => game.id === id);
    if (hosted) return hosted;
    const known = available.map(({ game }) => game.id).join(', ');
    throw new PlainError(`There is no game "${id}": choose from ${known}.`);
  });
}
