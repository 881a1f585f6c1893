// Loaded into every server, so that all are measured the same way.
import { subscribe } from 'node:diagnostics_channel';
import { readFileSync } from 'node:fs';

const sockets = [];

/** Node 20 has no call for one thread's time. Linux counts it in nanoseconds. */
const mainThreadCpu = () =>
  process.platform === 'linux'
    ? Number.parseInt(readFileSync(`/proc/self/task/${process.pid}/schedstat`, 'latin1')) / 1000
    : NaN;

const ANSWERS = {
  usage() {
    const sent = sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0);
    const { user, system } = process.cpuUsage();
    return { cpu: user + system, loopCpu: mainThreadCpu(), sent };
  },
  memory() {
    globalThis.gc();
    globalThis.gc();
    return process.memoryUsage.rss();
  },
};

// Holding on to every socket would spoil the figures for memory, so it has to be asked for.
if (process.env.COUNT_BYTES) subscribe('net.server.socket', ({ socket }) => sockets.push(socket));

process.on('message', (question) => process.send(ANSWERS[question]()));
process.on('disconnect', () => process.exit());
