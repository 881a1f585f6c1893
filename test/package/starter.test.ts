import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { button, expectUsable, region, textOf } from '../browser/support/frame.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { freePort } from '../support/server.js';
import { Project } from './project.js';

vi.setConfig({ testTimeout: 240_000, hookTimeout: 600_000 });

const root = mkdtempSync(join(tmpdir(), 'parlour-starter-'));
const project = new Project(join(root, 'my game'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

beforeAll(async () => {
  const maker = new Project(join(root, 'maker'));
  await maker.install();
  await maker.run('npx', '--no', 'parlour', 'new', project.folder);
  // The project must need nothing of what made it.
  rmSync(maker.folder, { recursive: true });
  await project.npmInstall();
});

test('the starter passes its own tests', async () => {
  expect(await project.run('npm', 'test')).toMatch(/pass 4\n. fail 0/);
});

test.skipIf(noChromium)('it is played to its end under npm run dev, through a change', async () => {
  const url = await project.serve(await freePort(), ['npm', 'run', 'dev']);
  const page = await openPage(url, PHONE);
  await button(region(page, 'Connect Four'), 'Play the computer').click();
  await button(page, 'Column 4: empty').click();
  await expect.poll(() => page.locator('.disc').count()).toBe(2);
  await expectUsable(page);

  const view = project.read('src/page/index.ts');
  project.write('src/page/index.ts', view.replace('`Column ', '`Chute '));
  await page.getByRole('button', { name: /^Chute 4: (?!empty)/ }).waitFor({ timeout: 90_000 });

  const result = region(page, 'Result');
  const playable = page.getByRole('button', { name: /^Chute/, disabled: false }).first();
  for (;;) {
    await playable.or(result).first().waitFor();
    if (await result.isVisible()) break;
    await playable.click();
  }
  await textOf(result).toMatch(/won/);
  expect(await page.locator('.winning').count()).toBeGreaterThanOrEqual(4);
});
