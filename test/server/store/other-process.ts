import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

const DRIVER = new URL('../../../dist/server/store/sqlite/driver.js', import.meta.url).href;
const PROGRAM = `
  const Sqlite = await (await import(${JSON.stringify(DRIVER)})).loadDriver();
  const connections = {};
  process.on('message', ([file, sql]) => {
    try {
      (connections[file] ??= new Sqlite(file)).exec('PRAGMA busy_timeout = 0;' + sql);
      process.send('done');
    } catch (error) {
      process.send(error.message);
    }
  });
  process.send('ready');`;

/** SQLite in a process of its own, since a process never sees its own file locks. */
export async function otherProcess() {
  const child = spawn(process.execPath, ['--input-type=module', '-e', PROGRAM], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child, 'message');
  return {
    /** Gives "done", or the error's message. */
    async run(file, sql) {
      child.send([file, sql]);
      return (await once(child, 'message'))[0];
    },
  };
}
