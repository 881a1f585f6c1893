import type { TargetedPointerEvent, VNode } from 'preact';
import type { Evaluation, Verdict } from './judge.js';

interface GraphProps {
  evaluations: (Evaluation | undefined)[];
  verdicts: (Verdict | undefined)[];
  ply: number;
  onPick: (ply: number) => void;
}

/** Light for the first player and dark for the second: whoever has more of it stands better. */
export function Graph({ evaluations, verdicts, ply, onPick }: GraphProps): VNode {
  const last = Math.max(1, evaluations.length - 1);
  const x = (at: number): number => (100 * at) / last;
  const y = (at: number): number => 50 - 44 * (evaluations[at]?.advantage ?? 0);
  const spans = evaluations.flatMap((from, at) => (from && evaluations[at + 1] ? [at] : []));
  const area = (edge: number): string =>
    spans.map((at) => `M${x(at)} ${edge}V${y(at)}L${x(at + 1)} ${y(at + 1)}V${edge}z`).join('');

  function pick({ buttons, clientX, currentTarget }: TargetedPointerEvent<SVGSVGElement>): void {
    if (buttons !== 1) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick(Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * last));
  }

  return (
    <svg
      class="kalah-graph"
      role="img"
      aria-label="Who stood better at each move"
      onPointerDown={pick}
      onPointerMove={pick}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path data-side="0" d={area(100)} />
        <path data-side="1" d={area(0)} />
      </svg>
      <line x2="100%" y1="50%" y2="50%" />
      <line class="cursor" x1={`${x(ply)}%`} x2={`${x(ply)}%`} y2="100%" />
      {verdicts.map(
        (verdict, at) =>
          verdict && (
            <circle key={at} class={verdict.word} cx={`${x(at)}%`} cy={`${y(at)}%`} r="5" />
          ),
      )}
    </svg>
  );
}
