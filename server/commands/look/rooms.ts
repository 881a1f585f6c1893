import { Command, Option } from 'commander';
import { statusSchema } from '../../../shared/room/document.js';
import type { InspectedRoom, Inspector, RoomFilter } from '../../store/inspector.js';
import { databaseFlag, oneOf, setting, wholeNumber } from '../flags.js';
import { jsonItems, report, secondOf } from './report.js';

const HEADINGS = ['ID', 'GAME', 'STATUS', 'ENTRIES', 'LAST ENTRY (UTC)', 'PLAYERS'];
const NAMES_SHOWN = 6;

interface Flags extends RoomFilter {
  player?: string;
  limit: number;
  json?: true;
  database: string;
}

const readLimit = (text: string): number =>
  text.toLowerCase() === 'all' ? Infinity : wholeNumber(1, 1_000_000_000)(text);

export const roomsCommand = new Command('rooms')
  .description('list the stored rooms, unlisted ones too; safe while serving')
  .option('--game <id>', 'only this game’s', (id) => id.trim().toLowerCase())
  .addOption(
    new Option('--status <status>', 'only those that are waiting, playing or finished').argParser(
      oneOf(statusSchema.options),
    ),
  )
  .option('--collection <name>', 'only those of this collection, such as boards')
  .option('--player <who>', 'only with a seat that has this in its name, or this user’s id')
  .addOption(
    setting('--order <order>', 'newest or oldest first', oneOf(['newest', 'oldest']), 'newest'),
  )
  .addOption(setting('--limit <count>', 'how many at most, or all', readLimit, 50))
  .option('--json', 'print a JSON array')
  .addOption(databaseFlag())
  .action(listRooms);

async function listRooms(flags: Flags): Promise<void> {
  const { player, limit } = flags;
  let found = 0;

  async function* find(inspector: Inspector): AsyncGenerator<InspectedRoom> {
    for await (const room of inspector.rooms(flags)) {
      if (player !== undefined && !hasPlayer(room, player)) continue;
      if (++found > limit) return;
      yield room;
    }
  }

  await report(flags.database, (inspector) => (flags.json ? asJson : asTable)(find(inspector)));
  if (found > limit) console.error('There are more rooms: raise --limit, or give --limit all.');
}

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

function hasPlayer({ seats }: InspectedRoom, who: string): boolean {
  const part = folded(who.trim());
  return seats.some(
    (seat) => seat && (seat.user === who.trim() || folded(seat.name).includes(part)),
  );
}

async function* asJson(rooms: AsyncIterable<InspectedRoom>): AsyncGenerator<string> {
  yield '[';
  yield* jsonItems(rooms);
  yield ']';
}

async function* asTable(rooms: AsyncIterable<InspectedRoom>): AsyncGenerator<string> {
  const rows = [HEADINGS];
  for await (const room of rooms) {
    const { id, game, status, seq, at } = room;
    rows.push([id, game, status, String(seq + 1), secondOf(at), playersOf(room)]);
  }
  yield* rows.length > 1 ? inColumns(rows) : ['No rooms were found.'];
}

/** Only the last column has players' text, whose width in a terminal nobody knows. */
function inColumns(rows: string[][]): string[] {
  const widths = HEADINGS.slice(0, -1).map((_, n) =>
    rows.reduce((widest, row) => Math.max(widest, row[n]?.length ?? 0), 0),
  );
  return rows.map((row) => row.map((cell, n) => cell.padEnd(widths[n] ?? 0)).join('  '));
}

function playersOf({ seats, result }: InspectedRoom): string {
  if (seats.length === 0) return '(anyone)';
  const names = seats.map((seat, n) => {
    const won = result?.winners.includes(n) && !result.draw;
    return seat ? `${seat.name}${won ? ' (won)' : ''}` : '(free)';
  });
  const more = names.length - NAMES_SHOWN;
  return names.slice(0, NAMES_SHOWN).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
