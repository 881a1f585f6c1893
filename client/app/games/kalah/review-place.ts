import { useLayoutEffect, useState } from 'preact/hooks';

const PARAMETER = 'move';
/** Marks an entry of the browser's history that has the game itself behind it. */
const FROM_THE_GAME = 'review';

/** The address counts moves from 1, as the page does. */
export function readPlace(): number | null {
  const move = Number(new URLSearchParams(location.search).get(PARAMETER));
  return Number.isInteger(move) && move > 0 ? move - 1 : null;
}

function addressOf(ply: number | null): URL {
  const url = new URL(location.href);
  if (ply === null) url.searchParams.delete(PARAMETER);
  else url.searchParams.set(PARAMETER, String(ply + 1));
  return url;
}

/**
 * How many moves into the game the review stands, or `null` outside it. The address keeps that, and
 * a whole review is one step of the browser's history.
 */
export function useReviewPlace(): [number | null, (ply: number | null) => void] {
  const [ply, setPly] = useState(readPlace);
  useLayoutEffect(() => {
    const follow = (): void => setPly(readPlace());
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  function go(to: number | null): void {
    // Safari throws when the address changes very often, so the board goes first.
    setPly(to);
    if (ply === null) history.pushState(FROM_THE_GAME, '', addressOf(to));
    else if (to === null && history.state === FROM_THE_GAME) history.back();
    else history.replaceState(history.state, '', addressOf(to));
  }
  return [ply, go];
}
