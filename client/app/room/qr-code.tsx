import type { VNode } from 'preact';
import { encode } from 'uqr';

/** Dark on light in either theme, since some cameras cannot read the inverse. */
export function QrCode({ url }: { url: string }): VNode {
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
