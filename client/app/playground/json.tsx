import type { VNode } from 'preact';
import { isRecord } from '../forms/schema.js';

const LINE_LENGTH = 32;

/** JSON in which whatever is short stays on one line, so that a row of a board reads as a row. */
function layOut(value: unknown, indent = ''): string {
  const line = JSON.stringify(value ?? null);
  if (typeof value !== 'object' || value === null || line.length <= 2) return line;
  if (indent && line.length <= LINE_LENGTH) return line;
  const inner = `${indent}  `;
  const parts = Object.entries<unknown>({ ...value }).map(([name, part]) => {
    const label = isRecord(value) ? `${JSON.stringify(name)}: ` : '';
    return `${inner}${label}${layOut(part, inner)}`;
  });
  return `${line.charAt(0)}\n${parts.join(',\n')}\n${indent}${line.slice(-1)}`;
}

export function Json({ label, value }: { label: string; value: unknown }): VNode {
  return (
    <figure class="field" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <pre class="json">{layOut(value)}</pre>
    </figure>
  );
}
