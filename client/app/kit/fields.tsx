import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

interface ChoiceProps<Value> extends FieldProps<Value> {
  choices: readonly (readonly [value: Value, label: string])[];
}

/** One of a few values, as a segmented row of radio buttons. */
export function Choice<Value>({ label, value, choices, onChange }: ChoiceProps<Value>): VNode {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segmented">
        {choices.map(([choice, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={choice === value}
              onChange={() => onChange(choice)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SliderProps extends FieldProps<number> {
  min: number;
  max: number;
  step?: number;
  /** The value in words, such as "2 s". */
  text?: string;
}

export function Slider({ label, onChange, text, ...range }: SliderProps): VNode {
  return (
    <label class="field">
      <span>
        {label}
        <span aria-hidden="true">: {text ?? range.value}</span>
      </span>
      <input
        type="range"
        {...range}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function Check({ label, value, onChange }: FieldProps<boolean>): VNode {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}
