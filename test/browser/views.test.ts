import { describe, expect, test } from 'vitest';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { button, expectUsable, region, rename, takeSeat, textOf } from './support/frame.js';
import { host, viewProject } from './support/views.js';

const heap = (page, left) => page.getByRole('img', { name: `${left} left`, exact: true }).waitFor();
const see = (page, text) => page.getByText(text, { exact: true }).first().waitFor();

describe.skipIf(noChromium)('a game’s own view', { timeout: 120_000 }, () => {
  test('as the docs write it, gets the whole frame from the lobby to the rematch', async () => {
    const server = await host(viewProject());
    const ann = await openPage(server.url, PHONE);
    await rename(ann, 'Ann');
    const card = region(ann, 'The Last Match');
    await card.locator('summary').click();
    await card.getByLabel(/matches/i).fill('5');
    await expectUsable(ann);
    await button(card, 'Invite a friend').click();
    await heap(ann, 5);

    const bob = await openPage(ann.url());
    await rename(bob, 'Bob');
    await takeSeat(bob);
    await see(ann, 'Your turn');
    await see(bob, 'Ann to move');
    await button(bob, 'Take 1').click();
    await textOf(bob.getByRole('alert')).toBe('Wait for your turn.');
    await button(ann, 'Take 3').click();
    await see(bob, 'Your turn');
    await expect.poll(() => bob.title()).toBe('Your turn · The Last Match · Parlour');
    await expectUsable(ann);
    await button(bob, 'Take 2').click();
    await textOf(region(ann, 'Result')).toContain('Bob won');
    await textOf(region(bob, 'Result')).toContain('You won');

    await button(ann, 'Replay').click();
    await heap(ann, 5);
    await button(ann, 'Next').click();
    await heap(ann, 2);
    await see(ann, 'Ann took 3.');
    await button(ann, 'Take 1').click();
    await textOf(ann.getByRole('alert')).toContain('This is a replay');
    await expectUsable(ann);
    await button(ann, 'First').click();
    await heap(ann, 5);
    await button(ann, 'Play').click();
    await see(ann, 'Bob took 2.');

    await button(ann, 'Rematch').click();
    await button(bob, 'Accept the rematch').click();
    for (const page of [ann, bob]) await heap(page, 5);
    await ann.getByRole('link', { name: 'Back to the lobby' }).click();
    await textOf(region(ann, 'Your games')).toContain('Bob won');
    expect(await ann.locator('link[href*="games/matches"]').count()).toBe(0);
  });
});
