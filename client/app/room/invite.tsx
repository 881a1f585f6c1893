import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { CopyField } from '../frame/copy-field.js';
import { Dialog } from '../frame/dialog.js';
import { Lazy } from '../frame/lazy.js';
import { root } from '../kit/client.js';
import { Icon } from '../kit/icon.js';
import { roomPath } from '../kit/navigation.js';
import { showError } from '../kit/notices.js';
import { serverInfo } from '../kit/server-info.js';
import { useStore } from '../kit/store.js';
import { asTyped, inviteLink, spaced, type Invitation } from './invite-link.js';

export function useInvitation({ id, snapshot: { code } }: LiveRoom): Invitation | null {
  const info = useStore(serverInfo);
  if (!info) return null;
  const address = asTyped(inviteLink('', root, info).url);
  return { ...inviteLink(roomPath(id) + location.search, root, info), address, code };
}

interface InviteProps {
  room: LiveRoom;
  /** The game's name. */
  title: string;
  /** For a page that shows the code and the QR code already. */
  linkOnly?: boolean;
}

export function Invite({ room, title, linkOnly }: InviteProps): VNode | null {
  const invitation = useInvitation(room);
  const [showsPoster, setShowsPoster] = useState(false);
  if (!invitation) return null;
  const { url, reach, address, code } = invitation;

  const share = (): void => {
    navigator.share({ title: `${title} on Parlour`, url }).catch((error: unknown) => {
      const dismissed = error instanceof DOMException && error.name === 'AbortError';
      if (!dismissed) showError(error);
    });
  };

  return (
    <div class="stack invite">
      {code && !linkOnly && (
        <p>
          Enter{' '}
          <strong class="room-code" translate={false}>
            {spaced(code)}
          </strong>{' '}
          at <strong>{address}</strong>
        </p>
      )}
      <CopyField label="Invite link" value={url} />
      {reach === 'this computer' ? (
        <p class="small">
          <strong>This link works only on this computer.</strong> For one that others can open,
          start Parlour with <code>--host 0.0.0.0</code> or <code>--public-url</code>.
        </p>
      ) : (
        <div class="row">
          {'share' in navigator && (
            <button type="button" class="button small" onClick={share}>
              <Icon name="share" /> Share
            </button>
          )}
          {!linkOnly && (
            <button type="button" class="button small" onClick={() => setShowsPoster(true)}>
              <Icon name="qr" /> QR code
            </button>
          )}
          {reach === 'this network' && <span class="small muted">For people on your network.</span>}
        </div>
      )}
      {room.snapshot.open && <p class="small muted">Anyone who has the link can make a move.</p>}
      {showsPoster && (
        <Dialog title="Scan to open this room" onClose={() => setShowsPoster(false)}>
          <Lazy load={async () => (await import('./poster.js')).Poster} props={invitation} />
        </Dialog>
      )}
    </div>
  );
}
