import { AxeBuilder } from '@axe-core/playwright';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { findProgram, lacks } from './programs.js';

const executablePath =
  process.env.CHROMIUM ??
  findProgram(
    ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome'],
    ['/Applications/Google Chrome.app/Contents/MacOS'],
  );

export const noChromium = lacks(
  executablePath,
  'install Chromium (apt-get install chromium), or set CHROMIUM to its path',
);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** A name for loopback that the browser does not treat as a secure context. */
export const PLAIN_HTTP_HOST = 'parlour.test';

let browser;
afterAll(async () => (await browser)?.close());

export async function openPage(url, contextOptions) {
  browser ??= chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`,
    ],
  });
  return openPageIn(await browser, url, contextOptions);
}

/** A page with storage of its own, like another person's. An error on it fails the test. */
export async function openPageIn(browser, url, contextOptions = {}, isFault = () => true) {
  const context = await browser.newContext(contextOptions);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) errors.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter(isFault)).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export async function accessibilityProblems(page) {
  // Text that is still fading in has less contrast than it will have.
  await page.evaluate(async () => {
    const endsSoon = ({ playState, effect }) =>
      playState === 'running' && effect.getComputedTiming().endTime <= 2000;
    const fading = document.getAnimations().filter(endsSoon);
    await Promise.allSettled(fading.map(({ finished }) => finished));
  });
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}
