import { toJSONSchema, type core, type ZodType } from 'zod';
import type { Random } from '../game/random.js';

type Schema = core.JSONSchema.JSONSchema;
type Part = Schema | boolean | undefined;

const MAX_DEPTH = 6;
const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');
const ANYTHING: Schema[] = [{ type: 'integer' }, { type: 'string' }, { type: 'boolean' }];

export const describeSchema = (schema: ZodType): Schema =>
  toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

/** Makes up values for a JSON Schema. What it cannot see, such as a refinement, may refuse them. */
export class Inventor {
  /** Each inventor has its own taste, so that some games go on without anyone resigning. */
  readonly #tastes = new Map<Part, number>();
  #seen: unknown[] = [];

  constructor(
    private readonly root: Schema,
    private readonly random: Random,
  ) {}

  /** Borrows from the view, since a legal action often names a card or a place that is in it. */
  invent(view: unknown): unknown {
    this.#seen = leavesOf(view);
    return this.#value(this.root, 0);
  }

  #value(part: Part, depth: number): unknown {
    const { random } = this;
    const schema = typeof part === 'object' ? part : {};
    if (depth > 4 * MAX_DEPTH) return null;
    if (schema.$ref) {
      const name = schema.$ref.split('/')[2];
      return this.#value(name === undefined ? this.root : this.root.$defs?.[name], depth + 1);
    }
    if ('const' in schema) return schema.const;
    if (schema.enum) return random.pick<unknown>(schema.enum);
    const variants = schema.oneOf ?? schema.anyOf;
    if (variants) return this.#value(this.#choose(variants), depth + 1);
    if (schema.allOf) {
      return Object.assign({}, ...schema.allOf.map((each) => this.#value(each, depth + 1)));
    }

    switch (Array.isArray(schema.type) ? random.pick(schema.type) : schema.type) {
      case 'null':
        return null;
      case 'boolean':
        return random.pick([false, true]);
      case 'integer':
        return this.#number(schema, 1);
      case 'number':
        return this.#number(schema, random.pick([1, 1 / 64]));
      case 'string':
        return this.#string(schema);
      case 'array':
        return this.#array(schema, depth + 1);
      case 'object':
        return this.#object(schema, depth + 1);
      default:
        return this.#value(random.pick(ANYTHING), depth);
    }
  }

  #choose(variants: Part[]): Part {
    const weights = variants.map((variant) => {
      const taste = this.#tastes.get(variant) ?? this.random.pick([1, 0.01]);
      this.#tastes.set(variant, taste);
      return taste;
    });
    let left = this.random.float() * weights.reduce((sum, weight) => sum + weight, 0);
    return variants[weights.findIndex((weight) => (left -= weight) < 0)];
  }

  /** A multiple of the step: mostly small or in view, and now and then a bound. */
  #number(schema: Schema, usualStep: number): number {
    const { random } = this;
    const { minimum = -Infinity, maximum = Infinity, multipleOf: step = usualStep } = schema;
    const above = typeof schema.exclusiveMinimum === 'number' ? schema.exclusiveMinimum : -Infinity;
    const below = typeof schema.exclusiveMaximum === 'number' ? schema.exclusiveMaximum : Infinity;
    const min = Math.max(Math.ceil(minimum / step), Math.floor(above / step) + 1, -(2 ** 50));
    const max = Math.min(Math.floor(maximum / step), Math.ceil(below / step) - 1, 2 ** 50);
    if (min > max) return Math.max(minimum, above) / 2 + Math.min(maximum, below) / 2;

    const origin = Math.min(Math.max(min, 0), max);
    const small = (): number => random.int(Math.max(min, origin - 1), Math.min(max, origin + 10));
    const seen = this.#seen.flatMap((value) =>
      typeof value === 'number' && value / step >= min && value / step <= max ? [value / step] : [],
    );
    const ways = [
      small,
      small,
      () => random.int(min, max),
      () => random.int(min, max),
      () => random.pick([min, max]),
      () => (seen.length > 0 ? Math.round(random.pick(seen)) : small()),
    ];
    return random.pick(ways)() * step;
  }

  #string({ minLength = 0, maxLength = Infinity }: Schema): string {
    const { random } = this;
    const seen = this.#seen
      .filter((value) => typeof value === 'string')
      .filter(({ length }) => length >= minLength && length <= maxLength);
    if (seen.length > 0 && random.float() < 0.7) return random.pick(seen);
    const length = random.int(minLength, Math.min(maxLength, minLength + 8));
    return Array.from({ length }, () => random.pick(LETTERS)).join('');
  }

  #array(schema: Schema, depth: number): unknown[] {
    const { prefixItems, items, minItems = 0, maxItems = Infinity } = schema;
    if (prefixItems) return prefixItems.map((item) => this.#value(item, depth));
    const most = Math.min(maxItems, minItems + (depth < MAX_DEPTH ? 4 : 0));
    const item = Array.isArray(items) ? items[0] : items;
    return Array.from({ length: this.random.int(minItems, most) }, () => this.#value(item, depth));
  }

  #object(schema: Schema, depth: number): object {
    const { properties = {}, required = [], propertyNames, additionalProperties } = schema;
    const optional = Object.keys(properties);
    if (propertyNames) optional.push(String(this.#value(propertyNames, depth)));
    const extra = depth < MAX_DEPTH ? optional.filter(() => this.random.float() < 0.5) : [];
    return Object.fromEntries(
      [...new Set([...required, ...extra])].map((name) => [
        name,
        this.#value(properties[name] ?? additionalProperties, depth),
      ]),
    );
  }
}

function leavesOf(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null) return [value];
  const keys = Array.isArray(value) ? [] : Object.keys(value);
  return [...keys, ...Object.values(value).flatMap(leavesOf)];
}
