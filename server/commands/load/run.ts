import { connect, type Client } from '../../../client/sdk/index.js';
import type { ServerInfo } from '../../../shared/protocol/index.js';
import { PlainError } from '../../app/failures.js';
import { COUNTS, RATES } from '../../limits/limits.js';
import { drive, type Tally } from './drive.js';
import { KalahTable } from './kalah-table.js';

const BAR_WIDTH = 30;
const SEATING_AT_ONCE = 20;
const STALL_MS = 30_000;

export interface LoadFlags {
  rooms: number;
  spectators: number;
  seconds: number;
  rate?: number;
}

export async function runLoad(url: string, flags: LoadFlags): Promise<void> {
  const clients: Client[] = [];
  const newClient = (): Client => {
    const client = connect(url);
    clients.push(client);
    return client;
  };
  // The SDK never gives up on a server, but a load test has to end.
  const watch = { stalled: false };
  const watchdog = setTimeout(() => {
    watch.stalled = true;
    for (const client of clients) client.close();
  }, STALL_MS);

  try {
    await checkServer(url, newClient(), flags);
    const tables: KalahTable[] = [];
    while (tables.length < flags.rooms) {
      const batch = Array.from(
        { length: Math.min(SEATING_AT_ONCE, flags.rooms - tables.length) },
        (_, n) =>
          new KalahTable(
            Array.from({ length: 2 + flags.spectators }, newClient),
            tables.length + n,
          ),
      );
      await Promise.all(batch.map((table) => table.newGame()));
      tables.push(...batch);
      watchdog.refresh();
      showProgress('Seating', tables.length / flags.rooms, `${tables.length} rooms`);
    }

    let movesSoFar = 0;
    const onProgress = (moves: number, fraction: number): void => {
      if (moves > movesSoFar) watchdog.refresh();
      movesSoFar = moves;
      showProgress('Playing', fraction, `${moves} moves`);
    };
    const cpu = process.cpuUsage();
    const tally = await drive(tables, { ...flags, onProgress });
    const { user, system } = process.cpuUsage(cpu);
    showProgress('Playing', 1, `${tally.moves} moves\n`);
    console.log(summary(flags, tally, (user + system) / 1e6 / tally.seconds));
  } catch (error) {
    throw watch.stalled
      ? new PlainError(`${url} has not answered for ${STALL_MS / 1000} seconds.`)
      : error;
  } finally {
    clearTimeout(watchdog);
    for (const client of clients) client.close();
  }
}

async function checkServer(
  url: string,
  client: Client,
  { rooms, spectators }: LoadFlags,
): Promise<void> {
  // Unlike `info`, this does not wait for a server to start.
  const info = await client.request<ServerInfo>('info').catch(() => null);
  if (info?.name !== 'parlour') throw new PlainError(`No Parlour answers at ${url}.`);
  if (!info.games.includes('kalah'))
    throw new PlainError('The load is Kalah, which this server does not offer.');
  if (!info.rateLimit) return;
  if (rooms * (2 + spectators) >= COUNTS.connectionsPerAddress || rooms > RATES.newRooms.count) {
    throw new PlainError(
      'This load is over the server’s limits: start the server with --no-rate-limit.',
    );
  }
  console.error(
    'This server limits rates, which can hold the load back. --no-rate-limit lifts that.',
  );
}

function showProgress(label: string, fraction: number, detail: string): void {
  const bar = '█'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
  const line = `${label} ${bar} ${String(Math.round(fraction * 100)).padStart(3)}%  ${detail}`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line}`);
  else if (detail.endsWith('\n')) process.stderr.write(line);
}

function summary(
  { rooms, spectators }: LoadFlags,
  { moves, seconds, delays }: Tally,
  cores: number,
): string {
  const ms = (microseconds: number): string => `${(microseconds / 1000).toFixed(1)} ms`;
  const percentiles = [50, 90, 99].map((rank) => `p${rank} ${ms(delays.percentile(rank))}`);
  return [
    `${rooms} rooms, ${rooms * (2 + spectators)} connections`,
    `${moves} moves in ${seconds.toFixed(1)} s: ${Math.round(moves / seconds)} a second`,
    `From a move to the opponent’s update: ${percentiles.join(', ')}, max ${ms(delays.max)}`,
    ...(cores > 0.9
      ? ['This command used a whole core, so the server may manage more. Run several.']
      : []),
  ].join('\n');
}
