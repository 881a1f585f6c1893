import { agendaOf, dueBy, type Agenda } from '../../shared/room/agenda.js';
import type { Circumstances, Command, Decision, Sender } from '../../shared/room/commands.js';
import { bytesOf, type Entry, type Snapshot } from '../../shared/room/log.js';
import { actorOf, decide } from '../../shared/room/rules.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import { creationOf, summarise, withReport, type Append, type Change } from '../store/records.js';
import type { Summary } from '../store/records.js';
import { Collision } from './action-ids.js';
import { Announcement, type Viewer } from './announcement.js';
import type { Audience } from './audience.js';
import type { Job } from './job.js';
import type { JsonWarnings } from './json-warnings.js';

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

/** A room at one entry, with all that follows from it. */
export interface Position {
  views: Views;
  agenda: Agenda;
  summary: Summary;
}

/** An entry that is decided, and not yet stored. */
export interface Proposal extends Position {
  change: Change & { append: Append };
  successor?: Decision;
  announcement: Announcement;
}

interface Setting {
  audience: Audience;
  jsonWarnings: JsonWarnings;
  /** The most entries that it may hold. */
  size: number;
  /** Whether the site is owed a report when a room ends. */
  reported: boolean;
}

/** Commands that share one commit. Each is decided on the room as those before it leave it. */
export class Batch {
  readonly proposals: Proposal[] = [];
  readonly #jobs: Job[] = [];
  #tip: Position;
  #weight = 0;
  /** The job for which the first proposal was made. */
  #leader: Job | undefined;

  constructor(
    base: Position,
    private readonly world: Circumstances,
    private readonly setting: Setting,
  ) {
    this.#tip = base;
  }

  /**
   * Proposes the wakes that are due and then the job's command, unless there is an `obstacle` to
   * that. False if the job has to wait for the next batch.
   */
  add(job: Job, obstacle?: Error): boolean {
    const { command, handling } = job;
    if (this.isEmpty) this.#leader = job;
    try {
      handling.signal?.throwIfAborted();
      // Closing asks nothing of the game, so that it works on one whose timer throws.
      for (let due; command?.type !== 'close' && (due = dueBy(this.#tip.agenda, this.world.now));) {
        if (this.#full) return false;
        this.#propose(due);
      }
      if (command && this.#mustWait(command)) return false;
      if (obstacle) throw obstacle;
      if (command) this.#propose(command, handling.sender);
      job.succeed(this.#head.seq);
    } catch (error) {
      job.fail(error);
    }
    job.builtOn = this.proposals.length;
    this.#jobs.push(job);
    return true;
  }

  /**
   * The jobs whose verdicts are final, now that `stored` proposals are in the log and the room is
   * known to be current. If even the first was turned down, its action's id is there already.
   */
  settle(stored: number): Job[] {
    const standing = this.#jobs.filter(({ builtOn }) => builtOn <= stored);
    if (stored > 0 || this.isEmpty || !this.#leader) return standing;
    this.#leader.fail(new Collision());
    return [...standing, this.#leader];
  }

  get isEmpty(): boolean {
    return this.proposals.length === 0;
  }

  /** As it will be if all that is proposed is stored. */
  get room(): Snapshot {
    return this.#tip.views.room;
  }

  holdsAction(by: Sender, id: string): boolean {
    const [actor, json] = [actorOf(this.room, by), JSON.stringify(id)];
    return this.proposals.some(
      ({ views: { room } }) => room.head.actor === actor && room.head.actionId === json,
    );
  }

  get #head(): Entry {
    return this.room.head;
  }

  get #full(): boolean {
    return this.proposals.length >= this.setting.size || this.#weight >= MAX_WEIGHT;
  }

  /** The attendance knows nothing yet of who joins or changes seats in this batch. */
  #mustWait({ type }: Command): boolean {
    return this.#full || (ASK_WHO_IS_ONLINE.has(type) && (this.#jobs.length > 0 || !this.isEmpty));
  }

  #propose(command: Command, sender?: Viewer): void {
    const { world, setting } = this;
    const tip = this.#tip;
    this.#weight += weightOf(this.room);
    const decision = decide(tip.views.room, command, world);
    if (!decision) return;
    const { room, patch, successor } = decision;
    const views = new Views(room, tip.views);
    const agenda = agendaOf(decision, world.maxLogBytes);
    const summary = summarise(room, agenda, tip.summary);
    const announcement = new Announcement(new Updates(tip.views, views, patch), sender);
    announcement.rehearse(setting.audience.outlooks);
    setting.jsonWarnings.check(decision);
    this.#weight += bytesOf(room.head);
    const ends = summary.status === 'finished' && tip.summary.status !== 'finished';
    const stored = ends && setting.reported ? withReport(summary, room) : summary;
    const change = {
      append: { roomId: room.header.id, baseTag: this.#head.tag, entry: room.head },
      summary: stored === tip.summary ? null : stored,
      create: successor && creationOf(successor, world.maxLogBytes, setting.reported, tip.summary),
    };
    const proposal = { views, agenda, summary, change, successor, announcement };
    this.proposals.push(proposal);
    this.#tip = proposal;
  }
}

/** What a command costs here, whether or not it is refused. */
function weightOf({ game, document, trail }: Snapshot): number {
  const views = game.view ? document.seats.length + 1 : 0;
  return trail.wholeLength * (1 + views * VIEW_SHARE);
}
