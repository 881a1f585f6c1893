import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ParlourError } from '../../../shared/protocol/errors.js';
import type { LiveRoom } from '../../sdk/index.js';
import { announce, messageOf } from '../kit/notices.js';
import { SchemaForm } from '../forms/schema-form.js';
import { firstValue, toSend, type Schema } from '../forms/schema.js';

/** A game that moves by itself would take a refusal away before it can be read. */
const READING_MS = 2000;

interface Refusal {
  text: string;
  seq: number;
  shownAt: number;
}

interface SendFormProps {
  room: LiveRoom;
  label: string;
  /** The words on its button. */
  verb: string;
  schema: Schema;
  /** Resolves with what to tell a screen reader. */
  send: (value: unknown) => Promise<string>;
}

/** A form for an action or a signal, which shows the server's refusal. */
export function SendForm({ room, label, verb, schema, send }: SendFormProps): VNode {
  const [value, setValue] = useState(() => firstValue(schema));
  const [refusal, setRefusal] = useRefusal(room);
  const attempt = async (): Promise<void> => {
    setRefusal(null);
    announce(await send(toSend(value)));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    attempt().catch((error: unknown) => setRefusal(explain(error)));
  };
  // The browser's own validation is off, so that an author can see what the server refuses.
  return (
    <form class="stack" noValidate onSubmit={submit}>
      <SchemaForm label={label} schema={schema} value={value} onChange={setValue} />
      <button class="button primary">{verb}</button>
      {refusal && (
        <p class="small problem" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}

function explain(error: unknown): string {
  const threw = error instanceof ParlourError && error.code === 'INTERNAL';
  return threw ? 'A rule threw an error. The server’s log has the cause.' : messageOf(error);
}

/** Why the last one was refused, until the game has moved on. */
function useRefusal(room: LiveRoom): [string | undefined, (text: string | null) => void] {
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const outdated = refusal !== null && refusal.seq !== room.seq;
  useEffect(() => {
    if (!outdated) return undefined;
    const left = refusal.shownAt + READING_MS - performance.now();
    const timer = setTimeout(() => setRefusal(null), left);
    return () => clearTimeout(timer);
  }, [refusal, outdated]);
  return [
    refusal?.text,
    (text) =>
      setRefusal(text === null ? null : { text, seq: room.seq, shownAt: performance.now() }),
  ];
}
