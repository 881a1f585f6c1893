import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Icon, type IconName } from './icon.js';
import { isShortcut } from './keys.js';

interface StepperProps {
  /** Names the slider, such as "Move". */
  label: string;
  /** From 0 to `max`. */
  value: number;
  max: number;
  onChange: (value: number) => void;
  /** The step in words, for a screen reader. */
  text?: string;
  /** Lets the left and right arrows, Home and End step from anywhere on the page. */
  keys?: boolean;
}

/** Steps through a history, by slider, buttons or keys. */
export function Stepper({ label, value, max, onChange, text, keys }: StepperProps): VNode {
  const go = (to: number): void => {
    if (to >= 0 && to <= max && to !== value) onChange(to);
  };

  useLayoutEffect(() => {
    if (!keys) return undefined;
    const targets = { Home: 0, ArrowLeft: value - 1, ArrowRight: value + 1, End: max };
    const onKey = (event: KeyboardEvent): void => {
      const to = new Map(Object.entries(targets)).get(event.key);
      if (to === undefined || !isShortcut(event)) return;
      event.preventDefault();
      go(to);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  const button = (icon: IconName, name: string, to: number): VNode => (
    <button
      type="button"
      class="button quiet small square"
      aria-label={name}
      aria-disabled={to < 0 || to > max || to === value}
      onClick={() => go(to)}
    >
      <Icon name={icon} />
    </button>
  );

  return (
    <div class="stepper">
      {button('first', 'First', 0)}
      {button('previous', 'Previous', value - 1)}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={0}
        max={max}
        value={value}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      {button('next', 'Next', value + 1)}
      {button('last', 'Last', max)}
    </div>
  );
}
