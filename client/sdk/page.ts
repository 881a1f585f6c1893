// What a browser tells of its page. Elsewhere, a program counts as always in view.

const inPage = (): boolean => typeof document !== 'undefined' && typeof window !== 'undefined';

export const isHidden = (): boolean => inPage() && document.hidden;

/** Calls back when the page is shown or comes online. Returns a function that stops it. */
export function onWaking(listener: () => void): () => void {
  if (!inPage()) return () => undefined;
  const onVisibility = (): void => {
    if (!document.hidden) listener();
  };
  const [page, view] = [document, window];
  page.addEventListener('visibilitychange', onVisibility);
  view.addEventListener('online', listener);
  return () => {
    page.removeEventListener('visibilitychange', onVisibility);
    view.removeEventListener('online', listener);
  };
}
