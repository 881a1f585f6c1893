import type { ComponentChildren, VNode } from 'preact';
import { Link } from '../kit/navigation.js';
import './dead-end.css';
import { PageHeading } from './focus.js';
import { usePageTitle } from './notices.js';

interface DeadEndProps {
  title: string;
  advice: string;
  /** The ways on, if not the lobby. */
  children?: ComponentChildren;
}

/** An empty chair in place of what a link promised, and a way on. */
export function DeadEnd({ title, advice, children }: DeadEndProps): VNode {
  usePageTitle(title);
  return (
    <div class="dead-end stack">
      <svg viewBox="0 0 120 120" aria-hidden="true">
        <ellipse cx="60" cy="108" rx="44" ry="7" fill="var(--line)" />
        <path
          d="M40 100V34a20 24 0 0 1 40 0v66M36 76l-5 32m53-32 5 32"
          fill="none"
          stroke="var(--wood)"
          stroke-width="6"
          stroke-linecap="round"
        />
        <path d="M46 52V34a14 18 0 0 1 28 0v18z" fill="var(--accent)" />
        <path d="M38 62h44q9 4 10 17H28q1-13 10-17z" fill="var(--accent)" />
        <rect x="27" y="76" width="66" height="7" rx="3" fill="var(--wood-dark)" />
      </svg>
      <PageHeading>{title}</PageHeading>
      <p class="muted">{advice}</p>
      {children ?? (
        <Link to="" class="button primary">
          Find a game in the lobby
        </Link>
      )}
    </div>
  );
}
