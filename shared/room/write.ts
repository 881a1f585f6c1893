import { resultOf, versionOf, writeState, type Step } from '../game/referee.js';
import type { Operation } from '../patch/operation.js';
import type { Circumstances, Decision, Draft } from './commands.js';
import { metadataSchema } from './document.js';
import { advance, bytesOf, gameSeqOf, type Entry, type Snapshot } from './log.js';
import { compareStates, hasRoomFor, writePatch } from './state.js';

type Base = Snapshot | (Pick<Snapshot, 'game' | 'header'> & { head?: never; document?: never });

/** Turns a draft into the next entry, or the first. The room then is what its log says it is. */
export function write(base: Base, draft: Draft, { now, chance }: Circumstances): Decision {
  const { game, head, document } = base;
  const { kind, step, act, successor } = draft;
  const status = draft.changes?.status ?? (step ?? document)?.status;
  if (!status) throw new Error('A room begins with its game’s set-up.');
  const ends = step?.status === 'finished' && game.result !== undefined;

  const operations = head && changesOf(base, step);
  const patch = writePatch(operations);
  // A finished room is listed for ever, so it ends with a whole state.
  const patched = head && patch && status !== 'finished' && hasRoomFor(base.trail, patch);
  const kept = step ? undefined : document;
  const state = patched ? patch : (kept?.state.text ?? writeState(game, step?.state));
  const changes = ends ? { ...draft.changes, result: resultOf(game, step.state) } : draft.changes;

  const entry: Entry = {
    seq: head ? head.seq + 1 : 0,
    at: draft.at ?? now,
    tag: chance.tag(),
    kind,
    gameSeq: step || !head ? null : gameSeqOf(base),
    actor: act?.actor ?? null,
    actionId: act ? JSON.stringify(act.id) : null,
    action: act ? JSON.stringify(act.action ?? null) : null,
    events: JSON.stringify(step?.events ?? []),
    status,
    version: kept?.version ?? versionOf(game),
    state,
    wholeSeq: patched ? (head.wholeSeq ?? head.seq) : null,
    metadata: changes ? JSON.stringify(metadataSchema.parse({ ...document, ...changes })) : null,
    logBytes: head?.logBytes ?? 0,
  };
  entry.logBytes += bytesOf(entry);
  return { room: advance(base, entry), step, operations, patch, successor };
}

/** What a step changes, or `undefined` if the states are not worth comparing. */
function changesOf({ game, document, trail }: Snapshot, step?: Step): Operation[] | undefined {
  if (document.state.small) return undefined;
  if (!step) return [];
  const comparable = document.version === versionOf(game);
  return comparable ? compareStates(document.state, step.state, trail) : undefined;
}
