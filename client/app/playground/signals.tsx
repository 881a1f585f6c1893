import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Signal } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import { useGameInfo } from '../kit/server-info.js';
import { SendForm } from './send-form.js';

/** A cursor may send sixty a second. */
const KEPT = 5;

/** Sends this connection's signals, and lists the latest that have reached it. */
export function Signals({ room }: { room: LiveRoom }): VNode | null {
  const signals = useGameInfo(room.snapshot.game)?.signals;
  const [{ count, latest }, setHeard] = useState<{ count: number; latest: Signal[] }>({
    count: 0,
    latest: [],
  });
  useLayoutEffect(
    () =>
      room.onSignal((signal) =>
        setHeard((heard) => ({
          count: heard.count + 1,
          latest: [signal, ...heard.latest].slice(0, KEPT),
        })),
      ),
    [room],
  );
  if (!signals) return null;

  const send = async (data: unknown): Promise<string> => {
    await room.signal(data);
    return 'The signal was sent.';
  };
  return (
    <>
      <details class="fold">
        <summary>Send a signal</summary>
        <SendForm
          key={JSON.stringify(signals.schema)}
          room={room}
          label="Signal"
          verb="Send signal"
          schema={signals.schema}
          send={send}
        />
      </details>
      {count > 0 && (
        <figure class="field signals" aria-label="Signals received">
          <span>Signals received: {count}, newest first</span>
          <ol class="plain-list">
            {latest.map((signal, n) => (
              <li key={count - n}>
                <span class="small muted">{senderOf(signal)}</span>{' '}
                <code>{JSON.stringify(signal.data)}</code>
              </li>
            ))}
          </ol>
        </figure>
      )}
    </>
  );
}

function senderOf({ seat, host }: Signal): string {
  if (seat === null) return host ? 'Host' : 'Spectator';
  return host ? `Seat ${seat}, host` : `Seat ${seat}`;
}
