import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { pageOf } from '../frame/catalogue.js';
import { CopyField } from '../frame/copy-field.js';
import { Dialog } from '../frame/dialog.js';
import { Lazy } from '../frame/lazy.js';
import { root } from '../kit/client.js';
import { Icon } from '../kit/icon.js';
import { roomPath } from '../kit/navigation.js';
import { showError } from '../kit/notices.js';
import { serverInfo } from '../kit/server-info.js';
import { useStore } from '../kit/store.js';
import { inviteLink } from './invite-link.js';

export function Invite({ room }: { room: LiveRoom }): VNode | null {
  const info = useStore(serverInfo);
  const [showsCode, setShowsCode] = useState(false);
  if (!info) return null;
  const { url, reach } = inviteLink(roomPath(room.id) + location.search, root, info);

  const share = (): void => {
    const title = `${pageOf(room.snapshot.game).title} on Parlour`;
    navigator.share({ title, url }).catch((error: unknown) => {
      const dismissed = error instanceof DOMException && error.name === 'AbortError';
      if (!dismissed) showError(error);
    });
  };

  return (
    <div class="stack invite">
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
          <button type="button" class="button small" onClick={() => setShowsCode(true)}>
            <Icon name="qr" /> QR code
          </button>
          {reach === 'this network' && <span class="small muted">For people on your network.</span>}
        </div>
      )}
      {room.snapshot.open && <p class="small muted">Anyone who has the link can make a move.</p>}
      {showsCode && (
        <Dialog title="Scan to open this room" onClose={() => setShowsCode(false)}>
          <Lazy load={async () => (await import('./qr-code.js')).QrCode} props={{ url }} />
        </Dialog>
      )}
    </div>
  );
}
