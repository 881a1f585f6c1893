import { parseArgs } from 'node:util';
import { machine, medianAndSpread, printHead, printRow } from '../report.js';
import { hasManyAddresses, spreadAddresses } from './addresses.js';
import { divide } from './contest.js';
import { installPeers, parlourIn, SERVERS } from './servers.js';
import { pinned } from './start.js';
import { WORKLOADS } from './workloads/index.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { server: { type: 'string', multiple: true }, against: { type: 'string' } },
});
const names = values.server ?? Object.keys(SERVERS);
if (values.against) {
  SERVERS['Other Parlour'] = await parlourIn(values.against);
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

// Ending by `exit` lets the servers' folders be removed.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

installPeers();
console.log(machine);
console.log(
  pinned ? 'Servers on core 0, load on core 1.' : 'Not pinned to cores: taskset is missing.',
);
if (hasManyAddresses) spreadAddresses();
else console.log('Parlour’s limits are off: all connections come from one address.');
console.log('Median (least–most). Only Parlour stores its moves.');

const rivals = ['Other Parlour', 'Colyseus'].filter(
  (name) => names.includes('Parlour') && names.includes(name),
);
printHead('Workload', ...names, ...rivals.map((name) => `Parlour ÷ ${name}`));
for (const workload of workloads) {
  for (const [label, samples] of Object.entries(await WORKLOADS[workload](names))) {
    const cells = [
      ...names.map((name) => samples[name]),
      ...rivals.map((name) => divide(samples.Parlour, samples[name])),
    ];
    printRow(label, ...cells.map(medianAndSpread));
  }
}
process.exit();
