import { useEffect, useRef, useState } from 'preact/hooks';
import { ParlourError } from '../../../../../shared/protocol/errors.js';
import type { Analysis, AnalysisRequest } from '../../../../../shared/games/kalah/analysis.js';
import { legalPits } from '../../../../../shared/games/kalah/board.js';
import type { KalahState } from '../../../../../shared/games/kalah/state.js';
import { client } from '../../../kit/index.js';
import { positionOf } from '../moves.js';
import { evaluate, type Evaluation } from './judge.js';

const TIME_MS = 200;
const RETRY_MS = 1500;

/** Outlives the review, so that opening it again costs nothing. */
const known = new WeakMap<KalahState, Evaluation>();

interface Progress {
  evaluations: (Evaluation | undefined)[];
  /** Why the analysis is held up. */
  trouble: string | null;
}

/** Has the server analyse each position in turn, beginning with the one in view. */
export function useAnalysis(states: KalahState[], inView: number): Progress {
  const evaluations = states.map((state) =>
    legalPits(state).length === 0 ? evaluate(state) : known.get(state),
  );
  const [{ trouble }, report] = useState<Pick<Progress, 'trouble'>>({ trouble: null });

  const missing = (from: number): KalahState | undefined =>
    states.find((_, ply) => ply >= from && !evaluations[ply]);
  // Stepping about changes what comes next, but does not interrupt the search under way.
  const next = useRef<KalahState>(undefined);
  if (!next.current || known.has(next.current)) next.current = missing(inView) ?? missing(0);
  const state = next.current;

  useEffect(() => {
    if (!state) return undefined;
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
          known.set(state, evaluate(state, analysis));
          report({ trouble: null });
        },
        (error: unknown) => {
          if (leaving.signal.aborted || !(error instanceof ParlourError)) return;
          const busy = error.code === 'RATE_LIMITED';
          report({ trouble: busy ? 'The computer is busy. Waiting for a turn…' : error.message });
          if (busy || error.code === 'UNAVAILABLE') {
            retry = setTimeout(ask, error.retryAfterMs ?? RETRY_MS);
          }
        },
      );
    };
    ask();
    return () => {
      leaving.abort();
      clearTimeout(retry);
    };
  }, [state]);

  return { evaluations, trouble };
}
