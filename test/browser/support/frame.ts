import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { accessibilityProblems } from '../../support/browser.js';
import { http } from '../../support/client.js';

export const HOST_SEALED_BIDS = `--game=${fileURLToPath(new URL('sealed-bids.js', import.meta.url))}`;

export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** The text of a part of a page, for an assertion that waits. */
export const textOf = (locator) => expect.poll(() => locator.innerText());

/** Waits until none of an element is scrolled out of its box. The page's own scrolling is ignored. */
export function expectInSight(element, box) {
  return expect
    .poll(async () => {
      const [inner, outer] = [await element.boundingBox(), await box.boundingBox()];
      return Math.max(outer.y - inner.y, inner.y + inner.height - outer.y - outer.height);
    })
    .toBeLessThan(1);
}

export const roomIdOf = (page) => page.url().split('/rooms/')[1];

export const tokenOf = (page) => page.evaluate(() => localStorage.getItem('parlour.token'));

/** Makes a room over HTTP, and gives its link. */
export async function createRoom({ url }, request) {
  const { body } = await http(`${url}/api/rooms`, 'POST', request);
  return `${url}/rooms/${body.room.id}`;
}

export const readRoom = async ({ url }, id) => (await http(`${url}/api/rooms/${id}`)).body.room;

export async function rename(page, name) {
  await page.getByRole('button', { name: 'Your name and key' }).click();
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await button(page, 'Save').click();
}

export async function takeSeat(page) {
  await button(page, 'Take a seat').click();
  await textOf(region(page, 'At the table')).toContain('(you)');
}

/** In light and dark axe finds nothing, and nothing is wider than the screen. */
export async function expectUsable(page) {
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    expect(await accessibilityProblems(page)).toEqual([]);
  }
  await expectToFit(page);
}

export async function expectToFit(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}
