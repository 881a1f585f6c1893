import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { ErrorCode } from '../../shared/protocol/errors.js';

/** Figures for Prometheus. No label ever holds a room, a name or an address. */
export class Metrics {
  readonly registry = new Registry();
  // Plain numbers, since these are counted on every move.
  #actions = 0;
  #entries = 0;
  readonly #refusals = new Counter({
    name: 'parlour_refusals_total',
    help: 'Requests that were turned down, by error code.',
    labelNames: ['code'],
    registers: [this.registry],
  });
  readonly #commits = new Histogram({
    name: 'parlour_commit_seconds',
    help: 'Time to store one batch of entries durably.',
    buckets: [0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2],
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 20 });
    this.#total(
      'parlour_actions_total',
      'Actions that were answered as stored.',
      () => this.#actions,
    );
    this.#total('parlour_entries_total', 'Entries that this server wrote.', () => this.#entries);
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: (): void => gauge.set(read()),
    });
  }

  acted(): void {
    this.#actions++;
  }

  refused(code: ErrorCode): void {
    this.#refusals.inc({ code });
  }

  committed(entries: number, ms: number): void {
    this.#entries += entries;
    this.#commits.observe(ms / 1000);
  }

  #total(name: string, help: string, read: () => number): void {
    const collect = (): void => {
      counter.reset();
      counter.inc(read());
    };
    const counter = new Counter({ name, help, registers: [this.registry], collect });
  }
}
