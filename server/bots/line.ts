import type { BotRequest, Urgency } from '../rooms/services.js';

const RANK: Record<Urgency, number> = { player: 0, spectator: 1, nobody: 2 };

/** How often in a row the oldest request is passed over, so that unwatched rooms still get on. */
export const MAX_PASSES = 8;

export interface Next<Job> {
  job: Job;
  /** How many were waiting that are at least as urgent, this one included. */
  crowd: number;
}

/** Says whose move is thought about next: the most urgent, and among those the oldest. */
export class Line<Job extends { request: BotRequest }> {
  readonly #jobs = new Set<Job>();
  #passes = 0;

  add(job: Job): void {
    this.#jobs.add(job);
  }

  remove(job: Job): void {
    this.#jobs.delete(job);
  }

  /** Urgency is asked anew each time, since people come and go while a request waits. */
  take(mayStart: (request: BotRequest) => boolean): Next<Job> | null {
    const ranked = [...this.#jobs]
      .filter(({ request }) => mayStart(request))
      .map((job) => ({ job, rank: RANK[job.request.urgency()] }));
    const [oldest] = ranked;
    if (!oldest) return null;
    const mostUrgent = ranked.reduce((best, other) => (other.rank < best.rank ? other : best));
    const next = this.#passes < MAX_PASSES ? mostUrgent : oldest;
    this.#passes = next === oldest ? 0 : this.#passes + 1;
    this.#jobs.delete(next.job);
    return { job: next.job, crowd: ranked.filter(({ rank }) => rank <= next.rank).length };
  }

  takeAll(): Job[] {
    const jobs = [...this.#jobs];
    this.#jobs.clear();
    return jobs;
  }
}
