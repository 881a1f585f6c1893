import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { installPeers, pinned, SERVERS } from './servers.js';
import { WORKLOADS } from './workloads.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { server: { type: 'string', multiple: true } },
});
const names = values.server ?? Object.keys(SERVERS);
const workloads = positionals.length > 0 ? positionals : Object.keys(WORKLOADS);
const unknown = [
  ...names.filter((name) => !SERVERS[name]),
  ...workloads.filter((name) => !WORKLOADS[name]),
];
if (unknown.length > 0) {
  console.error(
    `Unknown: ${unknown}. Workloads: ${Object.keys(WORKLOADS)}. Servers: ${Object.keys(SERVERS).join('; ')}.`,
  );
  process.exit(1);
}

function medianAndSpread(samples) {
  if (!samples) return '';
  const sorted = samples.toSorted((a, b) => a - b);
  const short = (value) =>
    value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2);
  return `${short(sorted[sorted.length >> 1])} (${short(sorted[0])}–${short(sorted.at(-1))})`;
}

installPeers();
console.log(
  `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
console.log(
  pinned ? 'Servers on core 0, load on core 1.' : 'Not pinned to cores: taskset is missing.',
);
console.log('Median (least–most). Only Parlour stores its moves.\n');
const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
printRow(['Workload', ...names]);
printRow(['---', ...names.map(() => '---')]);
for (const workload of workloads) {
  for (const [label, samples] of Object.entries(await WORKLOADS[workload](names))) {
    printRow([label, ...names.map((name) => medianAndSpread(samples[name]))]);
  }
}
process.exit();
