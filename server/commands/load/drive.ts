import { createHistogram, type Histogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

/** A game under load. */
export interface Table {
  /** Makes one move, and gives the time in ms until the opponent saw it. */
  move(): Promise<number>;
}

export interface Pace {
  seconds: number;
  /** Moves a second over all tables. Without it, each table moves as soon as it can. */
  rate?: number;
  onProgress?: (moves: number, fraction: number) => void;
}

export interface Tally {
  moves: number;
  seconds: number;
  /** In microseconds. */
  delays: Histogram;
}

export async function drive(tables: Table[], { seconds, rate, onProgress }: Pace): Promise<Tally> {
  const delays = createHistogram();
  const started = performance.now();
  const elapsed = (): number => (performance.now() - started) / 1000;
  const failure = new AbortController();
  const running = (): boolean => elapsed() < seconds && !failure.signal.aborted;

  // Paced tables take turns: table n has slots n, n + tables, and so on.
  async function play(table: Table, firstSlot: number): Promise<void> {
    for (let slot = firstSlot; running(); slot += tables.length) {
      if (rate) {
        if (slot / rate >= seconds) return;
        if (slot / rate > elapsed()) await sleep((slot / rate - elapsed()) * 1000);
      }
      delays.record(Math.max(1, Math.round((await table.move()) * 1000)));
    }
  }

  const progress = setInterval(
    () => onProgress?.(delays.count, Math.min(elapsed() / seconds, 1)),
    250,
  );
  try {
    await Promise.all(tables.map(play));
  } finally {
    failure.abort();
    clearInterval(progress);
  }
  return { moves: delays.count, seconds: Math.max(elapsed(), seconds), delays };
}
