/** Whether a key press is free for a page-wide shortcut, and not meant for a field or the browser. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  return !(event.target instanceof Element && event.target.closest('input,select,textarea,dialog'));
}
