import { useEffect, useRef, useState } from 'preact/hooks';
import { ParlourError } from '../../../../../shared/protocol/errors.js';
import type { Analysis, AnalysisRequest } from '../../../../../shared/games/kalah/analysis.js';
import { legalPits, positionOf } from '../../../../../shared/games/kalah/board.js';
import type { KalahState } from '../../../../../shared/games/kalah/state.js';
import { client, needsLogin } from '../../../kit/index.js';
import { evaluate, type Evaluation } from './judge.js';

const TIME_MS = 200;
const RETRY_MS = 1500;
const OFFLINE = 'You are offline. The analysis goes on once the connection is back.';
const HOLD_UPS: Record<string, string> = {
  RATE_LIMITED: 'The computer is busy. Waiting for a turn…',
  UNAVAILABLE: 'The server cannot be reached. Trying again…',
};

/** Outlives the review, so that opening it again costs nothing. */
const known = new Map<string, Evaluation>();

const keyOf = (state: KalahState): string => JSON.stringify([positionOf(state), state.capture]);

interface Progress {
  evaluations: (Evaluation | undefined)[];
  /** Why the analysis is held up. */
  trouble: string | null;
}

/** Has the server analyse each position in turn, beginning with the one in view. */
export function useAnalysis(states: KalahState[], inView: number, connected: boolean): Progress {
  const evaluations = states.map((state) =>
    legalPits(state).length === 0 ? evaluate(state) : known.get(keyOf(state)),
  );
  const [{ trouble }, report] = useState<Pick<Progress, 'trouble'>>({ trouble: null });

  const missing = (from: number): KalahState | undefined =>
    states.find((_, ply) => ply >= from && !evaluations[ply]);
  // Stepping about changes what comes next, but does not interrupt the search under way.
  const next = useRef<KalahState>(undefined);
  if (!next.current || known.has(keyOf(next.current))) next.current = missing(inView) ?? missing(0);
  const state = next.current;

  useEffect(() => {
    // A request that a cut has swallowed is never answered, so each connection asks afresh.
    if (!state || !connected) return undefined;
    const leaving = new AbortController();
    const request: AnalysisRequest = {
      position: positionOf(state),
      capture: state.capture,
      timeMs: TIME_MS,
    };
    let retry: number | undefined;
    const ask = (): void => {
      client.request<Analysis>('api/kalah/analysis', request, leaving.signal).then(
        (analysis) => {
          known.set(keyOf(state), evaluate(state, analysis));
          report({ trouble: null });
        },
        (error: unknown) => {
          if (leaving.signal.aborted || !(error instanceof ParlourError)) return;
          const passing = HOLD_UPS[error.code];
          const advice = needsLogin(error) ? ' Once you have logged in, reload this page.' : '';
          report({ trouble: passing ?? `There is no analysis. ${error.message}${advice}` });
          if (passing) retry = setTimeout(ask, error.retryAfterMs ?? RETRY_MS);
        },
      );
    };
    ask();
    return () => {
      leaving.abort();
      clearTimeout(retry);
    };
  }, [state, connected]);

  return { evaluations, trouble: connected ? trouble : OFFLINE };
}
