import { describe, expect, onTestFinished, test } from 'vitest';
import { GAMES } from '../faults/caravan.js';
import { inStore } from '../faults/crowd.js';
import { afterPatch, asText, byTheRules, dueTo, replay } from '../faults/replay.js';
import { finishCli } from '../server/commands/finish.js';
import { noPostgres, usePostgres } from '../support/postgres.js';
import { recording } from './fixtures.js';
import { NAMES, player } from './player.js';
import { releasedDatabase, releasedFile, startAt } from './release.js';

// Version 0.1.0 stored these rooms' large states whole. Here their logs go on in patches.

const MOVES = 10;
const PATIENTLY = { timeout: 120_000 };

/** Runs a server on the database for as long as `work` takes, which it does in each room. */
async function inEachRoom({ at, rooms }, database, work) {
  const { app, url } = await startAt(at, database, { games: [...GAMES.values()] });
  const people = NAMES.map((name) => player(url, name));
  for (const someone of people) onTestFinished(someone.close);
  await Promise.all(rooms.map((room) => work(room, people, database)));
  for (const someone of people) someone.close();
  await app.close();
}

const playOn = (round) =>
  async function ({ roomId }, [ann, bo]) {
    await bo.sit(roomId, `Bo, ${round}`);
    for (let n = 0; n < MOVES; n++) {
      const id = `${round} ${n}`;
      await [ann, bo][n % 2].must('room:act', { roomId, id, action: { type: 'pass', tag: id } });
    }
  };

async function expectWhole({ roomId, game: id, updates: old }, [, bo, cy], database) {
  const game = GAMES.get(id);
  const log = replay(await inStore(database, (store) => store.entries(roomId, 0, 1000)));
  const fresh = log.slice(old.length);
  expect(fresh[0].wholeSeq).toBe(old.length - 1);
  expect(fresh.map(({ wholeSeq }) => wholeSeq)).toContain(null);
  for (const entry of fresh) expect(entry.state).toBe(byTheRules(game, log[entry.seq - 1], entry));

  const { updates } = await cy.must('room:history', { roomId, limit: old.length });
  expect(updates.map(asText)).toEqual(old.map(asText));

  for (const [reader, seat] of [
    [bo, 1],
    [cy, null],
  ]) {
    const due = (entry, withEvents) =>
      dueTo(game, entry, entry.fields.seats[seat] ? seat : null, withEvents);
    for (const { seq: after } of log) {
      const read = (patches) => reader.must('room:history', { roomId, after, limit: 3, patches });
      const [{ updates }, { room, patches }] = await Promise.all([read(false), read(true)]);
      const later = log.slice(after + 1, after + 4).map((entry) => due(entry, true));
      expect(asText(room)).toBe(due(log[after], false));
      expect(follow(room, updates, (before, update) => ({ ...before, ...update }))).toEqual(later);
      expect(follow(room, patches, afterPatch)).toEqual(later);
    }
  }
}

/** What is shown after each message. */
function follow(room, messages, take) {
  return messages.map((message) =>
    asText({ ...(room = take(room, message)), events: message.events }),
  );
}

function testGoingOn(recorded, restore) {
  test('goes on in patches, and reads back whole at every seq, also after restarts', async () => {
    const database = await restore();
    for (const round of ['first', 'second']) {
      await inEachRoom(recorded, database, async (...room) => {
        await playOn(round)(...room);
        if (round === 'second') await expectWhole(...room);
      });
    }
    await inEachRoom(recorded, database, expectWhole);
  });
}

describe('a large state in a SQLite file of version 0.1.0', PATIENTLY, () =>
  testGoingOn(recording('large-sqlite'), () => releasedFile('large-sqlite')),
);

describe.skipIf(noPostgres)('a large state in PostgreSQL', PATIENTLY, () => {
  const postgres = usePostgres();
  testGoingOn(recording('large-postgres'), () => releasedDatabase(postgres, 'large-postgres'));

  test('is copied from a file with its patches, and so are those that came later', async () => {
    const recorded = recording('large-sqlite');
    const [file, database] = [releasedFile('large-sqlite'), await postgres.createDatabase()];
    const logsIn = (location) =>
      inStore(location, (store) =>
        Promise.all(recorded.rooms.map(({ roomId }) => store.entries(roomId, 0, 1000))),
      );
    for (const round of ['first', 'second']) {
      await inEachRoom(recorded, file, playOn(round));
      expect(await finishCli(['copy', '--from', file, '--to', database])).toMatchObject({
        code: 0,
      });
      const logs = await logsIn(database);
      expect(logs).toEqual(await logsIn(file));
      expect(logs.some((log) => log.at(-1).wholeSeq !== null)).toBe(true);
    }
    await inEachRoom(recorded, database, playOn('third'));
    await inEachRoom(recorded, database, expectWhole);
  });
});
