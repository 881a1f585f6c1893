import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { stockClient } from '../support/client.js';
import { INVISIBLE_NAMES, LONGEST_EMOJI, WHOLE_NAMES } from '../support/names.js';

/** Gives a function that takes a new seat under a name, and gives that seat's name or the refusal. */
async function seating() {
  const client = await stockClient((await startApp({ rateLimit: false })).url);
  return async (name) => {
    const { id } = await client.create({ game: 'kalah' });
    const { room, error } = await client.ask('room:join', { roomId: id, as: 'player', name });
    return error?.message ?? room.seats[0].name;
  };
}

test('a name with nothing visible counts as none', async () => {
  const sit = await seating();
  for (const name of INVISIBLE_NAMES) expect(await sit(name)).toBe('Player 1');
});

test('a run of white space becomes one space', async () => {
  const sit = await seating();
  for (const gap of ['\t', '\r\n', '   ', '\u00A0\u3000', '\u0085', ' \u200B ']) {
    expect(await sit(`${gap}Ann${gap}Lee${gap}`)).toBe('Ann Lee');
  }
});

test('names in every script, and emoji, stay whole', async () => {
  const sit = await seating();
  for (const name of WHOLE_NAMES) expect(await sit(name)).toBe(name);
});

test('a name has 40 characters as a reader counts them, and a bounded size', async () => {
  const sit = await seating();
  for (const character of ['x', 'e\u0301', LONGEST_EMOJI]) {
    expect(await sit(character.repeat(40))).toBe(character.repeat(40));
    expect(await sit(character.repeat(41))).toBe('name: at most 40 characters');
  }
  expect(await sit(`e${'\u0301'.repeat(600)}`)).toMatch('name: at most 600 UTF-16 units');
  for (const name of ['a\0b', 'a\x1Bb', 'a\uD83D']) {
    expect(await sit(name)).toBe('name: no control characters');
  }
});

test('a quick match reads a name in the same way', async () => {
  const client = await stockClient((await startApp()).url);
  const { room } = await client.must('room:match', { game: 'kalah', name: 'Ann\tLee' });
  expect(room.seats[0].name).toBe('Ann Lee');
});
