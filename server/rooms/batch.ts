import type { Circumstances, Command, Decision, Sender } from '../../shared/room/commands.js';
import type { Entry, Snapshot } from '../../shared/room/log.js';
import { actorOf, agendaOf, decide, dueBy, type Agenda } from '../../shared/room/rules.js';
import { Updates } from '../../shared/room/updates.js';
import { Views } from '../../shared/room/views.js';
import { creationOf, summarise, type Append, type Change } from '../store/records.js';
import type { Summary } from '../store/records.js';
import { Announcement, type Viewer } from './announcement.js';
import type { Audience } from './audience.js';
import type { Job } from './job.js';

/** The event loop decides a whole batch in one go, so large entries end it early. */
const MAX_BYTES = 1024 * 1024;

/** A room at one entry, with all that follows from it. */
export interface Position {
  views: Views;
  agenda: Agenda;
  summary: Summary;
}

/** An entry that is decided, and not yet stored. */
export interface Proposal extends Position {
  change: Change & { append: Append };
  decision: Decision;
  announcement: Announcement;
}

/** Commands that share one commit. Each is decided on the room as those before it leave it. */
export class Batch {
  readonly proposals: Proposal[] = [];
  readonly jobs: Job[] = [];
  #tip: Position;

  constructor(
    private readonly base: Position,
    private readonly world: Circumstances,
    private readonly audience: Audience,
    private readonly maxEntries: number,
  ) {
    this.#tip = base;
  }

  /**
   * Proposes the wakes that are due and then the job's command, unless there is an `obstacle` to
   * that. False if the job has to wait for the next batch.
   */
  add(job: Job, obstacle?: Error): boolean {
    const { command, handling } = job;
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
    this.jobs.push(job);
    return true;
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
    const bytes = this.#head.logBytes - this.base.views.room.head.logBytes;
    return this.proposals.length >= this.maxEntries || bytes >= MAX_BYTES;
  }

  /** Leaving asks who is online, and whoever joins in this batch is not let in yet. */
  #mustWait({ type }: Command): boolean {
    return this.#full || (type === 'leave' && this.jobs.length > 0);
  }

  #propose(command: Command, sender?: Viewer): void {
    const { world } = this;
    const tip = this.#tip;
    const decision = decide(tip.views.room, command, world);
    if (!decision) return;
    const { room, patch, successor } = decision;
    const views = new Views(room, tip.views);
    const agenda = agendaOf(decision, world.maxLogBytes);
    const summary = summarise(room, agenda, tip.summary);
    const announcement = new Announcement(new Updates(tip.views, views, patch), sender);
    if (announcement.differsBySeat) announcement.rehearse(this.audience.outlooks);
    const change = {
      append: { roomId: room.header.id, baseTag: this.#head.tag, entry: room.head },
      summary: summary === tip.summary ? null : summary,
      create: successor && creationOf(successor, world.maxLogBytes),
    };
    const proposal = { views, agenda, summary, change, decision, announcement };
    this.proposals.push(proposal);
    this.#tip = proposal;
  }
}
