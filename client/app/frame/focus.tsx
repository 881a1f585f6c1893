import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** A page's `h1`. After a navigation the focus waits on `main`, until this is there to be read. */
export function PageHeading({ children }: { children: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement?.matches('main')) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1} data-landing>
      {children}
    </h1>
  );
}

/** When the focused control goes away, and no component has seen to it, the focus stays nearby. */
export function keepFocus(): void {
  let focused: Element | null = null;
  addEventListener('focusin', () => (focused = document.activeElement));
  new MutationObserver((changes) => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    const heir = heirOf(focused, changes);
    if (!heir) return;
    if (!heir.hasAttribute('tabindex')) {
      heir.tabIndex = -1;
      heir.dataset.landing = '';
    }
    heir.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

/**
 * What has come in place of a removed element, else what followed it, else what held it. It is never
 * a control, which a key that was meant for the old one would press.
 */
function heirOf(lost: Node, changes: MutationRecord[]): HTMLElement | undefined {
  const removal = changes.findLast(({ removedNodes }) =>
    [...removedNodes].some((node) => node.contains(lost)),
  );
  if (!removal) return undefined;
  const { target, nextSibling } = removal;
  if (!target.isConnected) return heirOf(target, changes);
  const added = changes.flatMap((change) =>
    change.target === target ? [...change.addedNodes] : [],
  );
  return [...added, nextSibling, target, document.querySelector('main')].find(isLanding);
}

const isLanding = (node: Node | null): node is HTMLElement =>
  node instanceof HTMLElement && node.tabIndex < 0 && node.offsetHeight > 1;
