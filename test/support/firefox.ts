import { firefox } from 'playwright-core';
import { afterAll } from 'vitest';
import { openPageIn } from './browser.js';
import { findProgram, lacks } from './programs.js';

const executablePath =
  process.env.FIREFOX ??
  findProgram(['firefox-esr', 'firefox'], ['/Applications/Firefox.app/Contents/MacOS']);

export const noFirefox = lacks(
  executablePath,
  'install Firefox (apt-get install firefox-esr), or set FIREFOX to its path',
);

/** What Playwright's own preferences leave on. Tests need no name, since they use 127.0.0.1. */
const NO_BACKGROUND_NETWORKING = {
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
};

/** Firefox reports a lost WebSocket as an error of the page, although the page handles it. */
const isFault = (error) => !/connection to (the server at )?ws:/.test(error);

let browser;
afterAll(async () => (await browser)?.close());

export async function openFirefoxPage(url, contextOptions) {
  // This channel drives a stock Firefox over WebDriver BiDi. The default needs a patched one.
  browser ??= firefox.launch({
    channel: 'moz-firefox',
    executablePath,
    firefoxUserPrefs: { ...NO_BACKGROUND_NETWORKING, 'intl.locale.requested': 'en-US' },
  });
  return openPageIn(await browser, url, contextOptions, isFault);
}
