import { useEffect, useState } from 'preact/hooks';

/** Whether a condition holds, and has held for long enough to be worth a word. */
export function useLasting(condition: boolean, graceMs = 700): boolean {
  const [lasting, setLasting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLasting(condition), condition ? graceMs : 0);
    return () => clearTimeout(timer);
  }, [condition]);
  return condition && lasting;
}
