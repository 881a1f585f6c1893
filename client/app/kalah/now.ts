import { useEffect, useState } from 'preact/hooks';

/** The server's time, read afresh every `everyMs`. The device's own clock may be wrong. */
export function useNow(room: { now(): number }, everyMs: number | null): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (everyMs === null) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return room.now();
}
