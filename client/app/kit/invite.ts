/** Brings the frame's link to the room into view, ready to be copied. */
export function showInvite(): void {
  const invite = document.querySelector('.invite');
  invite?.scrollIntoView({ block: 'center' });
  invite?.querySelector('button')?.focus();
}
