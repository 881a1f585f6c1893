import type { Limits } from './limits.js';
import { isRecord, propertiesOf, valuesOf, variantsOf, wordFor, type Schema } from './schema.js';

/** A name from code as people write it: "boardSize" is "Board size". */
const inWords = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})\p{Lu}(?!\p{Lu})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=\p{L})[-_]+/gu, ' ')
    .replace(/^./, (first) => first.toUpperCase());

export const labelOf = (name: string, { title }: Schema): string =>
  typeof title === 'string' ? title : inWords(name);

/** One of the values that a schema lists. A literal in a union may have a title of its own. */
export function valueInWords(schema: Schema, value: unknown): string {
  const variant = variantsOf(schema).find((one) => 'const' in one && one.const === value);
  return labelOf(value === null ? 'none' : wordFor(value), variant ?? {});
}

export function withRange(label: string, { min, max }: Limits): string {
  if (min === undefined) return max === undefined ? label : `${label} (up to ${max})`;
  return max === undefined ? `${label} (from ${min})` : `${label} (${min} to ${max})`;
}

/** The chosen options that can be said in a word or two. */
export function optionsInWords(options: Schema, chosen: unknown): string[] {
  return (propertiesOf(options) ?? []).flatMap(({ name, schema }) => {
    const [label, value] = [labelOf(name, schema), isRecord(chosen) ? chosen[name] : undefined];
    if (typeof value === 'boolean') return value ? label : [];
    if (valuesOf(schema).includes(value)) return `${label}: ${valueInWords(schema, value)}`;
    return Number.isFinite(value) ? `${label}: ${wordFor(value)}` : [];
  });
}
