import type { Run } from '../../../../shared/games/mario-run/run.js';
import { remembered } from '../../kit/index.js';

/** The best finished run that this browser has made on the course it ran last: "seed distance". */
const record = remembered('mario-run.record');

export function recordFor(seed: number): number | null {
  const [course, distance] = record.value.split(' ');
  return course === String(seed) ? Number(distance) : null;
}

export function noteRecord({ seed, distance }: Run): void {
  record.value = `${seed} ${Math.max(distance, recordFor(seed) ?? 0)}`;
}
