import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Client } from '../../sdk/index.js';
import { Icon } from '../kit/icon.js';
import { announcements, tabStatus, toast } from '../kit/notices.js';
import { useChanges, useStore } from '../kit/store.js';

const TOAST_MS = 8000;
/** A drop that mends sooner than this is not worth a warning. */
const GRACE_MS = 700;

export function Notices(): VNode {
  const shown = useStore(toast);
  const dismiss = (): void => {
    toast.value = null;
  };
  useEffect(() => {
    const timer = setTimeout(dismiss, TOAST_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  return (
    <>
      <div class="visually-hidden" role="log">
        {useStore(announcements).map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
      {shown && (
        <div class="toast" role="alert">
          {shown.text}
          <button type="button" class="button quiet square" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </>
  );
}

/** Says so while a client or a room is cut off from the server. */
export function Connection({ of }: { of: Pick<Client, 'connected' | 'onChange'> }): VNode {
  useChanges(of);
  const [lost, setLost] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLost(!of.connected), of.connected ? 0 : GRACE_MS);
    return () => clearTimeout(timer);
  }, [of.connected]);
  return (
    <div class="connection" role="status">
      {lost && (
        <p>
          <span class="spinner" /> Reconnecting…
        </p>
      )}
    </div>
  );
}

export function usePageTitle(title?: string): void {
  const status = useStore(tabStatus);
  useEffect(() => {
    document.title = [status, title, 'Parlour'].filter(Boolean).join(' · ');
  }, [status, title]);
}
