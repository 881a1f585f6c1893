import type { VNode } from 'preact';

const MINUTE_MS = 60_000;

function inWords(then: Date, now: Date): string {
  const minutes = Math.floor((now.getTime() - then.getTime()) / MINUTE_MS);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  const year = then.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return then.toLocaleDateString(undefined, { day: 'numeric', month: 'short', year });
}

/** A moment in the past, in few words. */
export function When({ at }: { at: number }): VNode {
  const then = new Date(at);
  return (
    <time class="muted" dateTime={then.toISOString()} title={then.toLocaleString()}>
      {inWords(then, new Date())}
    </time>
  );
}
