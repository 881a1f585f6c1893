import { remembered } from './store.js';

/** 'on' or 'off'. Speech input and an unsteady hand press letters and digits by accident. */
export const characterKeys = remembered('character-keys', 'on');

/** Other keys have names, such as "Escape". The space bar counts as one of those. */
const isCharacter = (key: string): boolean => /^\S$/u.test(key);

/** Whether a key press is free for a page-wide shortcut, and not meant for a field or the browser. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (characterKeys.value === 'off' && isCharacter(event.key)) return false;
  // A checkbox has a use for no key but the space bar.
  const input = event.key === ' ' ? 'input' : 'input:not([type=checkbox])';
  const takers = `${input},select,textarea,dialog`;
  return !(event.target instanceof Element && event.target.closest(takers));
}
