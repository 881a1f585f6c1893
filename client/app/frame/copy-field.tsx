import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from '../kit/icon.js';

type Outcome = 'Copied' | 'Selected: copy it with your keyboard or menu';

/** A page on plain http has no `navigator.clipboard`, and only this older way to copy. */
const legacy: { execCommand(command: 'copy'): boolean } = document;

async function copy(field: HTMLInputElement): Promise<Outcome> {
  try {
    await navigator.clipboard.writeText(field.value);
    return 'Copied';
  } catch {
    field.select();
    return legacy.execCommand('copy') ? 'Copied' : 'Selected: copy it with your keyboard or menu';
  }
}

export function CopyField({ label, value }: { label: string; value: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const copied = outcome === 'Copied';
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(null), 4000);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <div class="copy-field">
      <input
        ref={field}
        readOnly
        aria-label={label}
        value={value}
        onFocus={(event) => event.currentTarget.select()}
      />
      <button
        type="button"
        class="button"
        onClick={() => field.current && void copy(field.current).then(setOutcome)}
      >
        <Icon name={copied ? 'check' : 'copy'} /> {copied ? 'Copied' : 'Copy'}
      </button>
      <span role="status" class={outcome && !copied ? 'small' : 'visually-hidden'}>
        {outcome}
      </span>
    </div>
  );
}
