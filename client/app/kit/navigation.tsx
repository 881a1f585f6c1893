import type { ComponentChildren, TargetedMouseEvent, VNode } from 'preact';
import { root } from './client.js';
import { Store } from './store.js';

const currentPath = (): string => location.pathname.slice(root.pathname.length);

/** The page's path below the root: '' in the lobby. */
export const path = new Store(currentPath());

addEventListener('popstate', () => (path.value = currentPath()));

export const roomPath = (roomId: string): string => `rooms/${roomId}`;

/** As with any link, going to the page that is open adds nothing to the history. */
export function navigate(to: string, { replace = false } = {}): void {
  const url = new URL(to, root);
  if (url.href !== location.href) {
    history[replace ? 'replaceState' : 'pushState'](null, '', url);
    path.value = currentPath();
  }
  scrollTo(0, 0);
}

interface LinkProps {
  /** A path below the root, such as `roomPath(id)`. */
  to: string;
  class?: string;
  children: ComponentChildren;
}

/** A link within Parlour, which keeps the connection. */
export function Link({ to, ...rest }: LinkProps): VNode {
  const follow = (event: TargetedMouseEvent<HTMLAnchorElement>): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a href={new URL(to, root).href} onClick={follow} {...rest} />;
}
