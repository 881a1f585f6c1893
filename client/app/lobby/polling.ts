import { useEffect, useState } from 'preact/hooks';

const EVERY_MS = 3000;

/** The latest answer to a question that is asked again every few seconds. */
export function usePolled<Value>(
  ask: () => Promise<Value>,
  { whileHidden = false } = {},
): Value | undefined {
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let asking = false;
    const poll = (): void => {
      if (asking || (document.hidden && !whileHidden)) return;
      asking = true;
      // After a failure the last answer stands until the next round.
      ask()
        .then(setValue, () => undefined)
        .finally(() => (asking = false));
    };
    poll();
    const timer = setInterval(poll, EVERY_MS);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, []);
  return value;
}
