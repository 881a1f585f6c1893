import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** A program that can be stopped and started again. It is ready once it has printed `ready`. */
export function daemon(program, args, ready, options = {}) {
  let child;
  let exited;
  return {
    get pid() {
      return child.pid;
    },
    start() {
      child = spawn(program, args, options);
      exited = once(child, 'exit');
      let output = '';
      return new Promise((resolve, reject) => {
        for (const stream of [child.stdout, child.stderr]) {
          stream.on('data', (text) => (output += text).includes(ready) && resolve());
        }
        exited.then(() => reject(new Error(`${program} did not start: ${output}`)), reject);
      });
    },
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      await exited;
    },
  };
}
