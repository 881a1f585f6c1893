import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { freePort } from '../support/server.js';
import { blocksOf, command, firstFiles } from './guide.js';
import { Project, tool } from './project.js';

vi.setConfig({ testTimeout: 400_000, hookTimeout: 600_000 });

const WIDE = { viewport: { width: 1920, height: 1080 } };
const blocks = blocksOf('party-guide.md');
const project = new Project(mkdtempSync(join(tmpdir(), 'parlour-party-')));

beforeAll(async () => {
  await project.install();
  const settings = firstFiles.find(({ name }) => name === 'tsconfig.json');
  for (const { name, text } of [settings, ...blocks]) if (name) project.write(name, text);
});
afterAll(() => rmSync(project.folder, { recursive: true, force: true }));

test('the party guide type-checks and passes its own tests', async () => {
  expect(await project.run(tool('tsc'))).toBe('');
  expect(await project.run(...command('game.test.ts', blocks))).toContain('pass 4');
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const card = (page, name) => page.locator('[data-face]', { hasText: name });
const table = (page) => page.getByRole('region', { name: 'At the table' });
const names = (page) => table(page).locator('.person bdi').allTextContents();
const result = (page) => page.getByRole('region', { name: 'Result' }).getByRole('heading');
const story = (page) =>
  page.getByRole('log', { name: 'The story' }).locator('p:visible').allTextContents();
const textSize = (page) =>
  page.evaluate(() => Math.round(parseFloat(getComputedStyle(document.documentElement).fontSize)));
const sees = (pages, text) => Promise.all(pages.map((page) => page.getByText(text).waitFor()));

async function enter(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

async function joinByCode(url, code, name) {
  const page = Object.assign(await openPage(url, PHONE), { name });
  await enter(page, 'Join with a code', code);
  await enter(page, 'Your name', name);
  await sees([page], 'You are in.');
  return page;
}

async function remove(host, { name }) {
  await button(host, `Remove ${name}`).click();
  await button(host, 'Remove').click();
}

async function expectBarred(page) {
  await sees([page], 'The host has removed you');
  expect(await button(page, 'Take a seat').count()).toBe(0);
}

/** The wolf, the seer and then the villagers, each by what their own phone says. */
async function byRole(phones) {
  await sees(phones, 'Night 1');
  const hints = await Promise.all(phones.map((phone) => phone.textContent('.werewolf .hint')));
  const cast = ['a wolf', 'the seer', 'a villager'].map((role) =>
    phones.filter((_, n) => hints[n].startsWith(`You are ${role}.`)),
  );
  expect(cast.map(({ length }) => length)).toEqual([1, 1, 3]);
  return cast.flat();
}

test.skipIf(noChromium)(
  'a host and five phones play it by code, through a removal, a reload, a kill and a rematch',
  async () => {
    // However slow the machine, no round is to run out of time.
    project.write('game.ts', project.read('game.ts').replace(/_MS = \d+_000/g, '_MS = 900_000'));
    const port = await freePort();
    const serve = () => project.serve(port, command('--game game.ts', blocks));
    const url = await serve();

    const host = await openPage(url, WIDE);
    await host.getByRole('region', { name: 'Werewolf' }).getByText('Host only').click();
    const code = await host.locator('.poster .code').textContent();
    const gatecrasher = await joinByCode(url, code, 'Mal');
    const phones = [];
    for (const name of ['Ann', 'Bo', 'Cy', '<i>Di</i>'])
      phones.push(await joinByCode(url, ` ${code.toLowerCase()}`, name));

    await remove(host, gatecrasher);
    await expectBarred(gatecrasher);
    await sees([host], 'Waiting for 1 more player');
    expect(await button(host, 'Start the game').isDisabled()).toBe(true);
    phones.push(await joinByCode(url, code, 'Ed'));
    await expect.poll(() => names(host)).toEqual(['Ed', 'Ann', 'Bo', 'Cy', '<i>Di</i>']);
    expect(await accessibilityProblems(host)).toEqual([]);
    await button(host, 'Start the game').click();

    const [wolf, seer, prey, rowdy, last] = await byRole(phones);
    await expect.poll(() => Promise.all([host, wolf].map(textSize))).toEqual([24, 16]);
    await enter(wolf, 'Message', 'So <b>hungry</b>');
    await wolf.getByLabel('Message').fill('Half a whisp');
    for (const phone of [wolf, rowdy, last]) await card(phone, prey.name).click();
    // The projector shows who is ready, but no role, no target and nobody's turn.
    await expect.poll(() => host.locator('[data-face="🙂"][data-note="ready"]').count()).toBe(3);
    expect(await host.textContent('main')).not.toMatch(/to move|turn|hungry/);
    expect(await accessibilityProblems(wolf)).toEqual([]);
    for (const phone of [seer, prey]) await card(phone, wolf.name).click();
    const whisper = `🤫 ${wolf.name}: So <b>hungry</b>`;
    const dream = `🤫 You dream that ${wolf.name} is a wolf!`;
    const told = [`Dawn breaks. ${prey.name} the villager has been eaten.`];
    const secrets = new Map([
      [wolf, [whisper]],
      [seer, [dream]],
    ]);
    async function expectStories(pages = [host, gatecrasher, ...phones]) {
      for (const page of pages)
        await expect.poll(() => story(page)).toEqual([...(secrets.get(page) ?? []), ...told]);
    }
    await expectStories();
    expect(await wolf.getByLabel('Message').inputValue()).toBe('');
    expect(await host.getByRole('timer').textContent()).toMatch(/^1?\d:\d\d$/);
    expect(await host.locator('[data-face="🙂"]').count()).toBe(4);

    await remove(host, rowdy);
    told.push(`${rowdy.name} the villager has left the village.`);
    await rowdy.getByLabel('Message').waitFor({ state: 'hidden' });
    for (const page of [host, wolf, seer, last]) await page.reload();
    await expectStories();

    await card(seer, wolf.name).click();
    await host.locator(`[data-note="👉 ${wolf.name}"]`).waitFor();
    await project.kill();
    await sees([host, ...phones], 'Reconnecting…');
    await enter(seer, 'Message', 'I dreamt it!');
    await card(wolf, last.name).click();
    await serve();
    told.push(`${seer.name}: I dreamt it!`);
    await expectStories();
    await expect.poll(() => host.locator('[data-note^="👉"]').count()).toBe(2);
    expect(await accessibilityProblems(seer)).toEqual([]);
    await card(last, seer.name).click();
    told.push('Nobody is banished. Night falls.');

    // By the second night there is a ghost to overhear the wolf. Whoever was removed only watches.
    await sees([wolf], 'Night 2');
    await enter(wolf, 'Message', 'Seconds?');
    await sees([wolf, prey], `🤫 ${wolf.name}: Seconds?`);
    for (const phone of [wolf, last]) await card(phone, seer.name).click();
    await card(seer, last.name).click();
    told.push(`Dawn breaks. ${seer.name} the seer has been eaten.`);
    await sees([host, ...phones], 'The wolves win');
    await expectStories([host, gatecrasher, rowdy, last]);
    expect(await result(host).textContent()).toBe(`${wolf.name} won`);
    expect(await result(wolf).textContent()).toBe('You won');

    // A replay tells the story up to its step, as each of them heard it.
    for (const page of [host, wolf]) {
      const whole = await story(page);
      await button(page, 'Replay').click();
      await sees([page], 'Night 1');
      const slider = page.getByRole('slider', { name: 'Replay' });
      await slider.press('End');
      await expect.poll(() => story(page)).toEqual(whole);
      await slider.press('Home');
      await slider.press('ArrowRight');
      await expect.poll(() => story(page)).toEqual(secrets.get(page) ?? []);
    }

    await button(host, 'Play again').click();
    expect(await host.locator('.poster .code').textContent()).toBe(code);
    const stayers = phones.filter((phone) => phone !== rowdy);
    await sees(stayers, 'You are in.');
    await rowdy.waitForURL(host.url());
    await expectBarred(rowdy);
    const newcomer = await joinByCode(url, code, 'Flo');
    await button(host, 'Start the game').click();
    await byRole([...stayers, newcomer]);
    await sees([host], 'Night 1');
    expect((await host.locator('[data-face]').allTextContents()).sort()).toEqual(
      [...stayers, newcomer].map(({ name }) => name).sort(),
    );
  },
);
