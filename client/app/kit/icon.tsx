import type { VNode } from 'preact';

const SPEAKER = 'M4 9v6h4l5 4V5L8 9z';

const PATHS = {
  first: 'M7 6v12M17 6l-6 6 6 6',
  previous: 'M15 6l-6 6 6 6',
  next: 'M9 6l6 6-6 6',
  last: 'M17 6v12M7 6l6 6-6 6',
  play: 'M8 5v14l11-7z',
  pause: 'M8 5v14M16 5v14',
  again: 'M5 12a7 7 0 1 0 2.5-5.4L5 9M5 4v5h5',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l4 4L19 7',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  share: 'M12 15V4M8 7l4-4 4 4M5 12v8h14v-8',
  qr: 'M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v6h-6',
  eye: 'M2 12q10-14 20 0Q12 26 2 12zM10 12a2 2 0 1 0 4 0 2 2 0 1 0-4 0',
  person: 'M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21a8 6 0 0 1 16 0',
  sound: `${SPEAKER}M16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12`,
  muted: `${SPEAKER}M17 10l4 4M21 10l-4 4`,
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
