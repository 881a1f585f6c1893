import { parseArgs } from 'node:util';
import { machine, medianAndSpread, printHead, printRow } from '../report.js';
import { installPeers, parlourIn, pinned, SERVERS } from './servers.js';
import { WORKLOADS } from './workloads.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { server: { type: 'string', multiple: true }, against: { type: 'string' } },
});
const names = values.server ?? Object.keys(SERVERS);
if (values.against) {
  SERVERS['Other Parlour'] = parlourIn(values.against);
  names.push('Other Parlour');
}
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

installPeers();
console.log(machine);
console.log(
  pinned ? 'Servers on core 0, load on core 1.' : 'Not pinned to cores: taskset is missing.',
);
console.log('Median (least–most). Only Parlour stores its moves.');
printHead('Workload', ...names);
for (const workload of workloads) {
  for (const [label, samples] of Object.entries(await WORKLOADS[workload](names))) {
    printRow(label, ...names.map((name) => medianAndSpread(samples[name])));
  }
}
process.exit();
