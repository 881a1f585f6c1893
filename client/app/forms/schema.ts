/** Reads the part of JSON Schema that a form can show. The server remains the judge. */
export type Schema = Record<string, unknown>;

export interface Property {
  name: string;
  schema: Schema;
  required: boolean;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const numberOf = (value: unknown): number | undefined =>
  typeof value === 'number' ? value : undefined;

export const isNumeric = ({ type }: Schema): boolean => type === 'integer' || type === 'number';

export const wordFor = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

export const variantsOf = (schema: Schema): Schema[] =>
  listOf(schema.oneOf ?? schema.anyOf).filter(isRecord);

/** Every value that the schema allows, if it lists them. */
export function valuesOf(schema: Schema): unknown[] {
  if ('const' in schema) return [schema.const];
  if (schema.type === 'null') return [null];
  if (schema.type === 'boolean') return [false, true];
  const variants = variantsOf(schema).map(valuesOf);
  const allListed = variants.length > 0 && variants.every((values) => values.length > 0);
  return allListed ? variants.flat() : listOf(schema.enum);
}

const MOST_SLIDER_STEPS = 30;

/** The whole numbers that a schema allows, if they are few enough for a slider on a phone. */
export function shortRangeOf(schema: Schema): { min: number; max: number; step: number } | null {
  const [min, max] = [numberOf(schema.minimum), numberOf(schema.maximum)];
  const step = numberOf(schema.multipleOf) ?? 1;
  if (schema.type !== 'integer' || min === undefined || max === undefined) return null;
  return min % step === 0 && (max - min) / step <= MOST_SLIDER_STEPS ? { min, max, step } : null;
}

/** `null` unless the schema is of an object with named properties. */
export function propertiesOf({ properties, required }: Schema): Property[] | null {
  if (!isRecord(properties)) return null;
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    schema: isRecord(schema) ? schema : {},
    required: listOf(required).includes(name),
  }));
}

/** Names one of a union's variants, by its tag where it has one. */
export function variantName(schema: Schema): string {
  const properties = propertiesOf(schema) ?? [];
  const tags = [schema, ...properties.map((property) => property.schema)].map(valuesOf);
  const tag = tags.find((values) => values.length === 1) ?? tags.find(({ length }) => length > 0);
  const parts = tag?.map(wordFor) ?? properties.map(({ name }) => name);
  return parts.join(', ') || wordFor(schema.type ?? 'other');
}

function fits(schema: Schema, value: unknown): boolean {
  const values = valuesOf(schema);
  if (values.length > 0) return values.includes(value);
  const properties = propertiesOf(schema);
  if (!properties) return typeof firstValue(schema) === typeof value;
  return (
    isRecord(value) &&
    properties.every(({ name, schema, required }) => !required || fits(schema, value[name]))
  );
}

/** Which of a union's variants a value is of, such as its default. */
export function variantFor(variants: Schema[], value: unknown): number {
  return Math.max(
    0,
    variants.findIndex((variant) => fits(variant, value)),
  );
}

/** The allowed number that is nearest to 0, or a step inside a bound that is itself excluded. */
function firstNumber(schema: Schema): number {
  const above = numberOf(schema.exclusiveMinimum) ?? -Infinity;
  const below = numberOf(schema.exclusiveMaximum) ?? Infinity;
  const step = Math.min(1, (below - above) / 2);
  const least = numberOf(schema.minimum) ?? above + step;
  return Math.min(Math.max(least, 0), numberOf(schema.maximum) ?? below - step);
}

/** What a form starts with: the defaults, and something plain for whatever else is required. */
export function firstValue(schema: Schema): unknown {
  const properties = propertiesOf(schema);
  if (properties) {
    const given = properties.filter(
      (property) => property.required || 'default' in property.schema,
    );
    const values = given.map(({ name, schema }): [string, unknown] => [name, firstValue(schema)]);
    return { ...Object.fromEntries(values), ...(isRecord(schema.default) && schema.default) };
  }
  if ('default' in schema) return schema.default;
  const values = valuesOf(schema);
  if (values.length > 0) return values[0];
  const [variant] = variantsOf(schema);
  if (variant) return firstValue(variant);
  if (isNumeric(schema)) return firstNumber(schema);
  if (schema.type === 'string') return '';
  if (schema.type === 'array') return listOf(schema.prefixItems).filter(isRecord).map(firstValue);
  return schema.type === 'object' ? {} : null;
}

/** Stands in a form's value for text that is not JSON yet. */
export class BrokenJson {
  constructor(readonly label: string) {}

  toJSON(): never {
    throw new Error(`${this.label} is not valid JSON.`);
  }
}

/** A form's value as it is sent. Throws if any part of it is broken JSON. */
export const toSend = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
