import { useEffect, useState } from 'preact/hooks';

const EVERY_MS = 3000;
/** A page that nobody has touched for a while asks less often. */
const IDLE = { afterMs: 60_000, everyMs: 30_000 };
const SIGNS_OF_LIFE = ['pointermove', 'pointerdown', 'keydown', 'visibilitychange'];

/** The latest answer to a question that is asked again every few seconds. */
export function usePolled<Value>(
  ask: () => Promise<Value>,
  { whileHidden = false } = {},
): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let asking = false;
    let askedAt = 0;
    let touchedAt = performance.now();
    const poll = (): void => {
      if (asking || (document.hidden && !whileHidden)) return;
      asking = true;
      askedAt = performance.now();
      // After a failure the last answer stands until the next round.
      ask()
        .then(setValue, () => undefined)
        .finally(() => (asking = false));
    };
    const tick = (): void => {
      const now = performance.now();
      if (now - touchedAt < IDLE.afterMs || now - askedAt >= IDLE.everyMs) poll();
    };
    poll();
    const timer = setInterval(tick, EVERY_MS);
    const listening = new AbortController();
    const { signal } = listening;
    for (const sign of SIGNS_OF_LIFE) {
      document.addEventListener(sign, () => (touchedAt = performance.now()), { signal });
    }
    document.addEventListener('visibilitychange', poll, { signal });
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  }, []);
  return value;
}
