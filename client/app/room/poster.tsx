import type { VNode } from 'preact';
import { encode } from 'uqr';
import { spaced, type Invitation } from './invite-link.js';
import './poster.css';

/** The ways into a room, large enough for the back of a class. */
export function Poster({ url, reach, address, code }: Invitation): VNode {
  return (
    <div class="poster baize">
      {code && (
        <p>
          Go to <strong class="address">{address}</strong> and enter{' '}
          <strong class="code" translate={false}>
            {spaced(code)}
          </strong>
        </p>
      )}
      {reach !== 'this computer' && <QrCode url={url} />}
    </div>
  );
}

/** Dark on light in either theme, since some cameras cannot read the inverse. */
function QrCode({ url }: { url: string }): VNode {
  const { data, size } = encode(url, { border: 4, ecc: 'M' });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={`QR code of ${url}`}
    >
      <path d={squares.join('')} />
    </svg>
  );
}
