import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Check, Choice, Slider } from '../kit/fields.js';
import { showError } from '../kit/notices.js';
import './forms.css';
import { limitsOf } from './limits.js';
import {
  BrokenJson,
  firstValue,
  isNumeric,
  isRecord,
  numberOf,
  propertiesOf,
  shortRangeOf,
  toSend,
  valuesOf,
  variantFor,
  variantName,
  variantsOf,
  wordFor,
  type Property,
  type Schema,
} from './schema.js';
import { labelOf, valueInWords, withRange } from './words.js';

const MOST_IN_A_ROW = 4;

interface FieldProps {
  label: string;
  schema: Schema;
  value: unknown;
  onChange: (value: unknown) => void;
  /** Has words in place of the names in code, and sliders and rows of choices where they fit. */
  friendly?: boolean;
}

/** Fields for a value that follow its JSON Schema, or the same value as raw JSON. */
export function SchemaForm(props: FieldProps): VNode {
  const [raw, setRaw] = useState(false);
  const toggle = (): void => {
    try {
      // The fields know only what was chosen in them, so they start afresh.
      props.onChange(raw ? firstValue(props.schema) : toSend(props.value));
      setRaw(!raw);
    } catch (error) {
      showError(error);
    }
  };
  return (
    <div class="stack">
      {raw ? <JsonField {...props} /> : <Field {...props} />}
      <Check label="Write JSON instead" value={raw} onChange={toggle} />
    </div>
  );
}

/** The fields alone. */
export function Field(props: FieldProps): VNode | null {
  const { label, schema, value, onChange, friendly } = props;
  const values = valuesOf(schema);
  if (values.length === 1) return null;
  if (schema.type === 'boolean') {
    return <Check label={label} value={value === true} onChange={onChange} />;
  }
  if (values.length > 0) {
    const pick = (n: number): void => onChange(values[n]);
    const names = values.map(friendly ? (one) => valueInWords(schema, one) : wordFor);
    const chosen = values.indexOf(value);
    if (friendly && names.length <= MOST_IN_A_ROW) {
      const choices = names.map((name, n) => [n, name] as const);
      return <Choice label={label} choices={choices} value={chosen} onChange={pick} />;
    }
    return <Select label={label} names={names} chosen={chosen} onPick={pick} />;
  }
  const range = friendly && shortRangeOf(schema);
  if (range) return <Slider label={label} {...range} value={Number(value)} onChange={onChange} />;
  if (variantsOf(schema).length > 0) return <UnionField {...props} />;
  if (propertiesOf(schema)) return <ObjectFields {...props} />;
  if (isNumeric(schema) || schema.type === 'string') return <TextField {...props} />;
  return <JsonField {...props} />;
}

interface SelectProps {
  label: string;
  names: string[];
  chosen: number;
  onPick: (index: number) => void;
}

function Select({ label, names, chosen, onPick }: SelectProps): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={chosen} onChange={(event) => onPick(event.currentTarget.selectedIndex)}>
        {names.map((name, n) => (
          <option key={n} value={n}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function UnionField({ label, schema, value, onChange, friendly }: FieldProps): VNode {
  const variants = variantsOf(schema);
  const [chosen, setChosen] = useState(() => variantFor(variants, value));
  const pick = (n: number): void => {
    setChosen(n);
    onChange(firstValue(variants[n] ?? {}));
  };
  const field = {
    label: `${label} value`,
    schema: variants[chosen] ?? {},
    value,
    onChange,
    friendly,
  };
  const names = variants.map((variant) =>
    friendly ? labelOf(variantName(variant), variant) : variantName(variant),
  );
  return (
    <>
      <Select label={label} names={names} chosen={chosen} onPick={pick} />
      <Field key={chosen} {...field} />
    </>
  );
}

function ObjectFields({ schema, value, onChange, friendly }: FieldProps): VNode {
  const record = isRecord(value) ? value : {};
  return (
    <>
      {propertiesOf(schema)?.map((property) => (
        <PropertyField
          key={property.name}
          {...property}
          friendly={friendly}
          value={record[property.name]}
          onChange={(part) => onChange({ ...record, [property.name]: part })}
        />
      ))}
    </>
  );
}

function PropertyField(
  props: Property & Pick<FieldProps, 'value' | 'onChange' | 'friendly'>,
): VNode {
  const { name, required, ...fieldProps } = props;
  const { schema, value, onChange, friendly } = fieldProps;
  const label = friendly ? labelOf(name, schema) : name;
  const optional = !required && !('default' in schema);
  const given = !optional || value !== undefined;
  const field = <Field label={label} {...fieldProps} />;
  return (
    <>
      {optional && (
        <Check
          label={friendly ? `${label} (optional)` : `Set ${name}`}
          value={given}
          onChange={(set) => onChange(set ? firstValue(schema) : undefined)}
        />
      )}
      {given &&
        (propertiesOf(schema) ? (
          <fieldset class="field nested">
            <legend>{label}</legend>
            {field}
          </fieldset>
        ) : (
          field
        ))}
      {typeof schema.description === 'string' && (
        <p class="small muted field-hint">{schema.description}</p>
      )}
    </>
  );
}

function TextField({ label, schema, value, onChange, friendly }: FieldProps): VNode {
  // The text is kept apart from the value, or "-" and "1." could not be typed.
  const [text, setText] = useState(wordFor(value ?? ''));
  const edit = ({ value: typed, valueAsNumber }: HTMLInputElement): void => {
    setText(typed);
    onChange(isNumeric(schema) ? valueAsNumber : typed);
  };
  const limits = limitsOf(schema);
  const minLength = numberOf(schema.minLength);
  // An author may want to see what the server makes of a bad value.
  const checks = friendly && {
    required: isNumeric(schema) || Boolean(minLength),
    minLength,
    maxLength: numberOf(schema.maxLength),
  };
  const kind = isNumeric(schema)
    ? ({ type: 'number', ...limits } as const)
    : ({ dir: 'auto' } as const);
  return (
    <label class="field">
      <span>{friendly ? withRange(label, limits) : label}</span>
      <input {...kind} {...checks} value={text} onInput={(event) => edit(event.currentTarget)} />
    </label>
  );
}

function JsonField({ label, value, onChange }: FieldProps): VNode {
  const [text, setText] = useState(() => JSON.stringify(value ?? null));
  const edit = (typed: string): void => {
    setText(typed);
    try {
      onChange(JSON.parse(typed));
    } catch {
      onChange(new BrokenJson(label));
    }
  };
  return (
    <label class="field">
      <span>{label} as JSON</span>
      <textarea
        class="json"
        rows={3}
        spellcheck={false}
        aria-invalid={value instanceof BrokenJson}
        value={text}
        onInput={(event) => edit(event.currentTarget.value)}
      />
    </label>
  );
}
