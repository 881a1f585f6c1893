import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, refusal, seatedKalah, sowing } from '../support/client.js';
import { noPostgres, sql, startPostgres } from '../support/postgres.js';
import { startServer } from '../support/server.js';

const WAITING = `FROM pg_stat_activity WHERE wait_event = 'SyncRep'`;

describe.skipIf(noPostgres)('PostgreSQL', () => {
  let postgres;
  beforeAll(async () => void (postgres = await startPostgres()));
  afterAll(() => postgres?.close());

  describe('with a publication of all tables', () => {
    const publish = (database) =>
      sql(database.replace('//parlour', '//postgres'), 'CREATE PUBLICATION feed FOR ALL TABLES');

    test.for(['before', 'after'])('made %s the first start serves', async (when) => {
      const database = await postgres.createDatabase();
      if (when === 'before') await publish(database);
      const { url } = await startApp({ database });
      if (when === 'after') await publish(database);
      const { id, players } = await seatedKalah(url);
      expect(await players[0].act(id, sowing(1))).toEqual({ ok: true, seq: 3 });
      expect(await http(`${url}/health`)).toMatchObject({ status: 200 });
      const withoutIdentity = `SELECT relname FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
          AND relreplident <> 'f' AND pg_get_replica_identity_index(oid) IS NULL`;
      expect(await sql(database, withoutIdentity)).toEqual([]);
    });
  });

  describe('whose synchronous standby is away', () => {
    const admin = (text) => sql(postgres.adminUrl, text);
    const waiting = async () => (await admin(`SELECT ${WAITING}`)).length;

    /** A game whose first move is sent, and waits for the standby. */
    async function waitingMove() {
      const server = await startServer({
        database: await postgres.createDatabase(),
        args: ['--no-rate-limit'],
      });
      const { id, players } = await seatedKalah(server.url);
      const standby = await postgres.startStandby();
      onTestFinished(standby.close);
      await standby.stop();
      const send = () => players[0].act(id, sowing(2), { id: 'move' });
      const answer = send();
      await expect.poll(waiting).toBe(1);
      return { server, standby, send, answer, id };
    }

    test('gets no pile of connections, is still read, and heals', async () => {
      const { server, standby, send, answer } = await waitingMove();
      expect(await answer).toMatchObject(refusal('UNAVAILABLE'));
      while (!server.run.output.includes('waiting for a synchronous standby')) {
        const created = await http(`${server.url}/api/rooms`, 'POST', { game: 'kalah' });
        expect([created.status, await waiting()]).toEqual([503, 1]);
      }
      expect(await send()).toMatchObject(refusal('UNAVAILABLE'));
      await expect.poll(() => http(`${server.url}/api/rooms`)).toMatchObject({ status: 200 });

      await standby.start();
      await expect.poll(send).toEqual({ ok: true, seq: 3 });
    });

    test.for([
      ['its wait is cancelled', () => admin(`SELECT pg_cancel_backend(pid) ${WAITING}`)],
      ['PostgreSQL restarts', () => postgres.crash().then(postgres.restart)],
    ])('has no move answered before the standby has it, although %s', async ([, endWait]) => {
      const { server, standby, send, answer, id } = await waitingMove();
      await endWait();
      expect(await answer).toMatchObject(refusal('UNAVAILABLE'));
      const shown = async () => (await http(`${server.url}/api/rooms/${id}`)).body.room?.seq;
      await expect.poll(shown).toBe(3);
      expect(await send()).toMatchObject(refusal('UNAVAILABLE'));

      await standby.start();
      await expect.poll(send).toEqual({ ok: true, seq: 3 });
    });
  });
});
