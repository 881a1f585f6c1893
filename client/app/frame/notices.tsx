import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Client } from '../../sdk/index.js';
import { AfterLogin } from '../kit/denial.js';
import { Icon } from '../kit/icon.js';
import { useLasting } from '../kit/lasting.js';
import { announcements, tabStatus, toast } from '../kit/notices.js';
import { starting } from '../kit/start.js';
import { useChanges, useStore } from '../kit/store.js';

const TOAST_MS = 8000;

export function Notices(): VNode {
  const shown = useStore(toast);
  const dismiss = (): void => {
    toast.value = null;
  };
  useEffect(() => {
    // Logging in takes longer than a toast lasts.
    if (shown?.needsLogin) return undefined;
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
      {!shown && <SlowStart />}
      {shown && (
        <div class="toast" role="alert">
          <div class="row">
            {shown.text}
            {shown.needsLogin && <AfterLogin class="small" />}
          </div>
          <button type="button" class="button quiet square" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </>
  );
}

/** A start that the server is slow to answer can be called off, or it would happen much later. */
function SlowStart(): VNode | null {
  const attempt = useStore(starting);
  if (!useLasting(attempt !== null)) return null;
  return (
    <div class="toast" role="status">
      <span class="spinner" /> Waiting for the server to start your game…
      <button type="button" class="button quiet" onClick={() => attempt?.abort()}>
        Cancel
      </button>
    </div>
  );
}

/** Says so while a client or a room is cut off from the server. */
export function Connection({ of }: { of: Pick<Client, 'connected' | 'onChange'> }): VNode {
  useChanges(of);
  const lost = useLasting(!of.connected);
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
