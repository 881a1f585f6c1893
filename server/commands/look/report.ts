import { pipeline } from 'node:stream/promises';
import { describeFailure, PlainError } from '../../app/failures.js';
import { Inspector } from '../../store/inspector.js';
import { openDatabase } from '../../store/open.js';

/** What a terminal obeys, and what turns the rest of a line around. */
const UNSAFE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** The escapes are JSON's, so a line of JSON keeps its meaning. */
const asText = (line: string): string =>
  line.replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints lines about a database, at the pace of whoever reads them, and for as long as they do. */
export async function report(
  location: string,
  linesOf: (inspector: Inspector) => AsyncIterable<string>,
): Promise<void> {
  const database = await openDatabase(location, 'reader');

  async function* text(): AsyncGenerator<string> {
    try {
      for await (const line of linesOf(new Inspector(database))) yield `${asText(line)}\n`;
    } catch (error) {
      if (error instanceof PlainError) throw error;
      throw new PlainError(`The database cannot be read: ${describeFailure(error)}.`);
    }
  }

  try {
    await pipeline(text, process.stdout, { end: false });
  } catch (error) {
    if (error instanceof PlainError) throw error;
    // Such as `head`, once it has had enough.
    if (error instanceof Error && 'code' in error && error.code === 'EPIPE') return;
    throw new PlainError(`The output cannot be written: ${describeFailure(error)}.`);
  } finally {
    await database.close();
  }
}

/** The inside of a JSON array, with an item on each line. */
export async function* jsonItems(items: AsyncIterable<object>): AsyncGenerator<string> {
  let previous: string | undefined;
  for await (const item of items) {
    if (previous) yield `${previous},`;
    previous = JSON.stringify(item);
  }
  if (previous) yield previous;
}

/** In UTC, such as "2026-03-01 17:45:09.250". */
export const timeOf = (at: number): string =>
  new Date(at).toISOString().replace('T', ' ').slice(0, -1);

export const secondOf = (at: number): string => timeOf(at).slice(0, -'.000'.length);
