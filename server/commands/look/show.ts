import { Command } from 'commander';
import { PlainError } from '../../app/failures.js';
import type { InspectedEntry, Inspector, WholeRoom } from '../../store/inspector.js';
import { databaseFlag } from '../flags.js';
import { roomIdArgument } from '../room-id.js';
import { jsonItems, report, secondOf, timeOf } from './report.js';

const LABEL_WIDTH = 12;

interface Flags {
  states?: true;
  json?: true;
  database: string;
}

type Log = AsyncIterable<InspectedEntry>;
type Seat = WholeRoom['seats'][number];

export const showCommand = new Command('show')
  .description('print a room and its log, with the game’s secrets; safe while serving')
  .addArgument(roomIdArgument())
  .option('--states', 'add the whole state after each entry')
  .option('--json', 'print a JSON object, { room, entries }')
  .addOption(databaseFlag())
  .action((id: string, flags: Flags) =>
    report(flags.database, (inspector) => show(inspector, id, flags)),
  );

async function* show(inspector: Inspector, id: string, flags: Flags): AsyncGenerator<string> {
  const room = await inspector.room(id);
  if (!room) throw new PlainError(`There is no room ${JSON.stringify(id)}.`);
  yield* (flags.json ? asJson : inWords)(room, inspector.log(room, flags.states ?? false));
}

async function* asJson(room: WholeRoom, log: Log): AsyncGenerator<string> {
  yield `{"room":${JSON.stringify(room)},"entries":[`;
  yield* jsonItems(log);
  yield ']}';
}

async function* inWords(room: WholeRoom, log: Log): AsyncGenerator<string> {
  yield* labelled([
    ['Room', room.id],
    ['Game', room.game],
    ['Options', jsonOf(room.options)],
    ['Status', room.status],
    ['Access', `${room.listed ? 'listed' : 'unlisted'}${room.open ? ', anyone may move' : ''}`],
    ['Collection', room.collection ?? undefined],
    ['Key', jsonOf(room.key)],
    ['Data', jsonOf(room.data)],
    ['Created', `${secondOf(room.createdAt)} UTC`],
    ['Last entry', `${secondOf(room.at)} UTC`],
    ...room.seats.map((seat, n): Fact => [`Seat ${n}`, describeSeat(seat)]),
    ['Result', jsonOf(room.result)],
    ['Rematch', room.next],
    ['State', jsonOf(room.state)],
  ]);
  yield '';
  yield 'Log, with times in UTC:';

  const width = String(room.seq).length;
  let before: Standing = {};
  for await (const entry of log) {
    yield `${String(entry.seq).padStart(width)}  ${timeOf(entry.at)}  ${headline(entry)}`;
    const after = standingAfter(entry, before);
    const changed = Object.entries(after).filter(([label, text]) => text !== before[label]);
    const events = entry.events.map((event): Fact => ['event', jsonOf(event)]);
    const lines = labelled([...events, ...changed, ['state', jsonOf(entry.state)]]);
    yield* lines.map((line) => ' '.repeat(width + 4) + line);
    before = after;
  }
}

/** Entries of schema 1 have no kind. */
function headline({ seq, kind, seat, action }: InspectedEntry): string {
  const unnamed = action === undefined ? (seq === 0 ? 'create' : 'step') : 'act';
  const parts = [kind ?? unnamed, seat !== undefined && `by seat ${seat}`, jsonOf(action)];
  return parts.filter(Boolean).join(' ');
}

/** All of a room but its state, by label. An entry shows only what it changed of this. */
type Standing = Record<string, string | undefined>;

function standingAfter({ status, changes }: InspectedEntry, before: Standing): Standing {
  if (!changes) return { ...before, status };
  const seats = changes.seats.map((seat, n): Fact => [`seat ${n}`, describeSeat(seat)]);
  return {
    ...Object.fromEntries(seats),
    status,
    result: jsonOf(changes.result),
    rematch: changes.next,
  };
}

function describeSeat(seat: Seat): string {
  if (!seat) return 'free';
  const { name, user, bot, rematch } = seat;
  const notes = [
    user !== undefined && `user ${JSON.stringify(user)}`,
    bot && `${bot} bot`,
    rematch && 'wants a rematch',
  ];
  return [JSON.stringify(name), ...notes].filter(Boolean).join(', ');
}

type Fact = [label: string, text: string | undefined];

const labelled = (facts: Fact[]): string[] =>
  facts.flatMap(([label, text]) => (text === undefined ? [] : label.padEnd(LABEL_WIDTH) + text));

const jsonOf = (value: unknown): string | undefined =>
  value === undefined ? undefined : JSON.stringify(value);
