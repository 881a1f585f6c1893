import { resultOf, versionOf, writeState } from '../game/referee.js';
import type { Circumstances, Decision, Draft } from './commands.js';
import { metadataSchema } from './document.js';
import { advance, gameSeqOf, type Entry, type Snapshot } from './log.js';

type Base = Snapshot | (Pick<Snapshot, 'game' | 'header'> & { head?: never; document?: never });

/** Turns a draft into the next entry, or the first. The room then is what its log says it is. */
export function write(base: Base, draft: Draft, { now, chance }: Circumstances): Decision {
  const { game, document } = base;
  const { kind, step, act, successor } = draft;
  const played = step
    ? { status: step.status, state: writeState(game, step.state), version: versionOf(game) }
    : document;
  if (!played) throw new Error('A room begins with its game’s set-up.');
  const ends = step?.status === 'finished' && game.result !== undefined;
  const changes = ends ? { ...draft.changes, result: resultOf(game, step.state) } : draft.changes;

  const entry: Entry = {
    seq: base.head ? base.head.seq + 1 : 0,
    at: step?.at ?? now,
    tag: chance.tag(),
    kind,
    gameSeq: step || !base.head ? null : gameSeqOf(base),
    actor: act?.actor ?? null,
    actionId: act ? JSON.stringify(act.id) : null,
    action: act ? JSON.stringify(act.action ?? null) : null,
    events: JSON.stringify(step?.events ?? []),
    status: draft.changes?.status ?? played.status,
    state: played.state,
    version: played.version,
    metadata: changes ? JSON.stringify(metadataSchema.parse({ ...document, ...changes })) : null,
  };
  return { room: advance(base, entry), step, successor };
}
