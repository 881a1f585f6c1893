import { describe, expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { http } from '../support/client.js';
import { button, expectUsable, region, roomIdOf, textOf } from './support/frame.js';

const field = (page) => page.getByLabel('Join with a code');

async function enter(page, typed) {
  await field(page).fill(typed);
  await field(page).press('Enter');
}

async function orchardWithCode(options) {
  const server = await startApp(options);
  const { body } = await http(`${server.url}/api/rooms`, 'POST', { game: 'orchard', code: true });
  return { ...server, ...body.room, page: await openPage(server.url, PHONE) };
}

describe.skipIf(noChromium)('joining with a code', () => {
  test('takes a code as people type it, or a link, and the room shows its code', async () => {
    const { id, code, page } = await orchardWithCode({ publicUrl: 'https://example.org/play' });
    const halves = [code.slice(0, 3), code.slice(3)];
    const link = `https://example.org/play/rooms/${id}`;
    for (const typed of [` ${halves.join(' – ').toLowerCase()}\t`, `Come along: ${link}.`]) {
      await enter(page, typed);
      await expect.poll(() => roomIdOf(page)).toBe(id);
      await page.goBack();
    }

    await enter(page, code);
    await page.getByText(`Enter ${halves.join(' ')} at example.org/play`).waitFor();
    await button(page, 'QR code').click();
    await page.getByRole('img', { name: `QR code of ${link}` }).waitFor();
    await textOf(page.getByRole('dialog')).toContain(halves.join(' '));
    await expectUsable(page);
  });

  test('says why it failed, and keeps what was typed', async () => {
    const { app, url, code, page } = await orchardWithCode();
    const problem = page.getByRole('alert');
    await enter(page, 'bcd');
    await textOf(problem).toContain('a code has 6 letters');
    await enter(page, 'aaa aaa');
    await textOf(problem).toContain('No room has the code AAAAAA');
    await expectUsable(page);

    await Promise.all(Array.from({ length: 100 }, () => http(`${url}/api/codes/AAAAAA`)));
    await enter(page, code);
    await textOf(problem).toMatch(/too many tries from your network. Try again in [1-9]\d* s/);

    await app.close();
    await enter(page, code);
    await textOf(problem).toBe('The server cannot be reached.');
    expect(await field(page).inputValue()).toBe(code);
  });

  test('an answer that comes after the player has started another game is ignored', async () => {
    const { id, code, page } = await orchardWithCode();
    const held = new Promise((resolve) => void page.route('**/api/codes/*', resolve));
    await enter(page, code);
    const lookUp = await held;
    await button(region(page, 'Kalah'), 'Invite a friend').click();
    await region(page, 'At the table').waitFor();
    await Promise.all([
      page.waitForEvent('requestfinished', (r) => r === lookUp.request()),
      lookUp.continue(),
    ]);
    await button(page, 'Copy').click();
    expect(roomIdOf(page)).not.toBe(id);
  });
});
