import { agendaOf, type Agenda } from '../../shared/room/agenda.js';
import type { Circumstances, Command, Decision } from '../../shared/room/commands.js';
import { bytesOf, type Snapshot } from '../../shared/room/log.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import { creationOf, summarise, withReport, type Append, type Change } from '../store/records.js';
import { Collision } from './action-ids.js';
import { Announcement, type Viewer } from './announcement.js';
import type { Follower, Position } from './follower.js';
import type { Job } from './jobs.js';
import type { JsonWarnings } from './json-warnings.js';
import type { Reports } from './reports.js';

/**
 * The event loop decides a batch in one go, and a viewer without patches gets all its states at
 * once. So it ends at about this many characters of states and entries.
 */
const MAX_WEIGHT = 512 * 1024;
/** What a view adds to the weight of its state. */
const VIEW_SHARE = 0.25;

const ASK_WHO_IS_ONLINE = new Set<Command['type']>([
  'leave',
  'start',
  'bot',
  'rematch',
  'roll-call',
]);

/** An entry that is decided, and not yet stored. */
export interface Proposal extends Position {
  change: Change & { append: Append };
  successor?: Decision;
  announcement: Announcement;
}

/** Entries that share one commit, and the jobs that wait for it. Each builds on the one before. */
export class Batch {
  readonly proposals: Proposal[] = [];
  readonly #jobs: Job[] = [];
  #tip: Position;
  #weight = 0;
  /** The job for which the first proposal was made. */
  #leader: Job | undefined;

  constructor(
    private readonly base: Pick<Follower, 'position' | 'audience'>,
    private readonly keeper: { jsonWarnings: JsonWarnings; reports?: Reports },
    private readonly maxEntries: number,
    readonly world: Circumstances,
  ) {
    this.#tip = base.position;
  }

  get isEmpty(): boolean {
    return this.proposals.length === 0;
  }

  /** As it will be if all that is proposed is stored. */
  get room(): Snapshot {
    return this.#tip.views.room;
  }

  get agenda(): Agenda {
    return this.#tip.agenda;
  }

  hasSpaceFor({ type }: Command): boolean {
    if (this.proposals.length >= this.maxEntries || this.#weight >= MAX_WEIGHT) return false;
    // The attendance knows nothing yet of who joins or changes seats in this batch.
    return !ASK_WHO_IS_ONLINE.has(type) || (this.#jobs.length === 0 && this.isEmpty);
  }

  holdsAction(actor: number, actionId: string): boolean {
    return this.proposals.some(
      ({ views: { room } }) => room.head.actor === actor && room.head.actionId === actionId,
    );
  }

  /** Readies what the store and the viewers will get. If a view throws, it adds nothing. */
  propose(decision: Decision | null, job: Job, sender?: Viewer): void {
    const tip = this.#tip;
    this.#weight += weightOf(this.room);
    if (!decision) return;
    const { room, patch, successor } = decision;
    const { maxLogBytes } = this.world;
    const views = new Views(room, tip.views);
    const agenda = agendaOf(decision, maxLogBytes);
    const summary = summarise(room, agenda, tip.summary);
    const announcement = new Announcement(new Updates(tip.views, views, patch), sender);
    announcement.rehearse(this.base.audience.outlooks);
    this.keeper.jsonWarnings.check(decision);
    this.#weight += bytesOf(room.head);
    const reported = this.keeper.reports !== undefined;
    const ends = summary.status === 'finished' && tip.summary.status !== 'finished';
    const stored = ends && reported ? withReport(summary, room) : summary;
    const change = {
      append: { roomId: room.header.id, baseTag: this.room.head.tag, entry: room.head },
      summary: stored === tip.summary ? null : stored,
      create: successor && creationOf(successor, maxLogBytes, reported, tip.summary),
    };
    const proposal = { views, agenda, summary, change, successor, announcement };
    this.proposals.push(proposal);
    this.#tip = proposal;
    this.#leader ??= job;
  }

  /** For a job that has its verdict, which rests on all that is proposed so far. */
  hold(job: Job): void {
    // A refusal has no proposal to weigh, but it took work too.
    if (job.failure) this.#weight += weightOf(this.room);
    job.builtOn = this.proposals.length;
    this.#jobs.push(job);
  }

  /**
   * The jobs whose verdicts are final, now that `stored` proposals are in the log and the room is
   * known to be current. If even the first was turned down, its action's id is there already.
   */
  settle(stored: number): Job[] {
    const standing = this.#jobs.filter(({ builtOn }) => builtOn <= stored);
    if (stored > 0 || !this.#leader) return standing;
    this.#leader.fail(new Collision());
    return [...standing, this.#leader];
  }
}

/** What a command costs here, whether or not it is refused. */
function weightOf({ game, document, trail }: Snapshot): number {
  const views = game.view ? document.seats.length + 1 : 0;
  return trail.wholeLength * (1 + views * VIEW_SHARE);
}
