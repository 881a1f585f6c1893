import { Command, Option } from 'commander';
import { createServer } from '../app.js';
import { PlainError } from '../failures.js';
import { BUILT_IN_GAMES, type HostedGame } from '../games.js';
import { loadGame } from '../hosting.js';
import { databaseFlag, webAddress, wholeNumber } from './flags.js';
import { listen } from './listen.js';

const DAY_MS = 86_400_000;

interface Flags {
  port: number;
  host: string;
  database: string;
  redis?: string;
  publicUrl?: string;
  game?: string[];
  games?: string;
  page?: string;
  trustProxy?: string | true;
  retentionDays?: number;
  rateLimit: boolean;
  logLevel: string;
}

export const serveCommand = new Command('serve')
  .description('run the server (the default)')
  .addOption(
    new Option('--port <number>', 'the port to listen on')
      .env('PORT')
      .default(8080)
      .argParser(wholeNumber(0, 65_535)),
  )
  .addOption(
    new Option('--host <address>', 'use 0.0.0.0 to let other machines in')
      .env('HOST')
      .default('localhost'),
  )
  .addOption(databaseFlag())
  .addOption(
    new Option('--redis <url>', 'join the other servers on the same PostgreSQL').env('REDIS_URL'),
  )
  .addOption(
    new Option('--public-url <url>', 'what invite links and QR codes carry')
      .env('PUBLIC_URL')
      .argParser(webAddress),
  )
  .option(
    '--game <file>',
    'also host the game that this module exports as default (repeatable)',
    (file, earlier?: string[]) => [...(earlier ?? []), file],
  )
  .option('--games <ids>', 'offer only these games, separated by commas')
  .option('--page <folder>', 'serve your own page from this folder')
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
    new Option('--log-level <level>', 'the least that is logged')
      .env('LOG_LEVEL')
      .choices(['debug', 'info', 'warn', 'error', 'silent'])
      .default('info'),
  )
  .action(serve);

async function serve({
  port,
  host,
  game: files = [],
  games,
  trustProxy,
  retentionDays,
  ...settings
}: Flags): Promise<void> {
  const own = await Promise.all(files.map(loadGame));
  const app = await createServer({
    ...settings,
    games: chooseGames([...own, ...BUILT_IN_GAMES], games),
    trustProxy:
      typeof trustProxy === 'string' && /^\d+$/.test(trustProxy) ? Number(trustProxy) : trustProxy,
    retentionMs: retentionDays && retentionDays * DAY_MS,
  });
  await listen(app, host, port, settings.publicUrl);
}

function chooseGames(available: HostedGame[], list?: string): HostedGame[] {
  if (list === undefined) return available;
  return [...new Set(list.split(',').map((id) => id.trim()))].map((id) => {
    const hosted = available.find(({ game }) => game.id === id);
    if (hosted) return hosted;
    const known = available.map(({ game }) => game.id).join(', ');
    throw new PlainError(`There is no game "${id}": choose from ${known}.`);
  });
}
