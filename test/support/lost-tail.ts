import { loadDriver } from '../../server/store/sqlite/driver.js';

/** Takes the entries after `seq` from under a running `startApp()`, and has it look at its logs. */
export async function loseTail({ database, clock }, roomId, { seq, status = 'playing' }) {
  const Driver = await loadDriver();
  const connection = new Driver(database);
  connection.exec('PRAGMA busy_timeout = 5000');
  connection
    .prepare('DELETE FROM entries WHERE room = (SELECT serial FROM rooms WHERE id = ?) AND seq > ?')
    .run(roomId, seq);
  connection.prepare('UPDATE rooms SET status = ? WHERE id = ?').run(status, roomId);
  connection.close();
  clock.skip(5000);
}
