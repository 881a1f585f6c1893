import { useLayoutEffect } from 'preact/hooks';

let replaying = false;

/** For a `GamePage`, which the lobby loads without the view that knows. */
export const isReplaying = (): boolean => replaying;

/** Has `isReplaying` say this for as long as the view is there. */
export function useReplaying(now: boolean): void {
  useLayoutEffect(() => {
    replaying = now;
    return () => {
      replaying = false;
    };
  }, [now]);
}
