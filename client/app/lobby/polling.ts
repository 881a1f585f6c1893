import { useEffect, useState } from 'preact/hooks';
import type { ParlourError } from '../../sdk/index.js';
import { client } from '../kit/client.js';
import { isDenial } from '../kit/denial.js';

const EVERY_MS = 3000;
/** A page that nobody has touched for a while asks less often. */
const IDLE = { afterMs: 60_000, everyMs: 30_000 };
const SIGNS_OF_LIFE = ['pointermove', 'pointerdown', 'keydown', 'visibilitychange'];

/** Neither is there before the first answer. */
export interface Polled<Value> {
  value?: Value;
  denial?: ParlourError;
}

/**
 * The latest answer to a question that is asked again every few seconds. After a denial it is asked
 * only when the player may have become somebody else: on a return to the tab, or a new connection.
 */
export function usePolled<Value>(
  ask: () => Promise<Value>,
  { whileHidden = false } = {},
): Polled<Value> {
  const [polled, setPolled] = useState<Polled<Value>>({});
  useEffect(() => {
    let asking = false;
    let denied = false;
    let askedAt = 0;
    let touchedAt = performance.now();
    // After any other failure the last answer stands until the next round.
    const onFailure = (error: unknown): void => {
      if (!isDenial(error)) return;
      denied = true;
      setPolled({ denial: error });
    };
    const poll = (): void => {
      if (asking || (document.hidden && !whileHidden)) return;
      asking = true;
      askedAt = performance.now();
      denied = false;
      ask()
        .then((value) => setPolled({ value }), onFailure)
        .finally(() => (asking = false));
    };
    const tick = (): void => {
      if (denied) return;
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
    const stop = client.onChange(() => denied && client.connected && poll());
    return () => {
      stop();
      clearInterval(timer);
      listening.abort();
    };
  }, []);
  return polled;
}
