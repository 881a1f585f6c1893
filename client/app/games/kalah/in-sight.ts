/** Scrolls, if it must, until the board and the controls of a review are on the screen together. */
export function showBoard(): void {
  const view = document.querySelector('.kalah');
  const lowest = view?.querySelector('.kalah-steps') ?? view?.querySelector('.kalah-table');
  if (!view || !lowest) return;
  const inSight =
    view.getBoundingClientRect().top >= 0 && lowest.getBoundingClientRect().bottom <= innerHeight;
  if (!inSight) view.scrollIntoView();
}
