import { cpus, totalmem } from 'node:os';

export const machine = `${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`;

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}

export function medianAndSpread(samples) {
  if (!samples?.every(Number.isFinite)) return '';
  const sorted = samples.toSorted((a, b) => a - b);
  const short = (value) =>
    value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 1 ? 3 : 2);
  if (sorted.length === 1) return short(sorted[0]);
  return `${short(sorted[sorted.length >> 1])} (${short(sorted[0])}–${short(sorted.at(-1))})`;
}
