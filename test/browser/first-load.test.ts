import { describe, expect, test } from 'vitest';
import { noChromium, openPage, PLAIN_HTTP_HOST } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { button, region } from './support/frame.js';

const BUDGET_BYTES = 80_000;

describe.skipIf(noChromium)('the first load of the lobby and a Kalah room', () => {
  // A browser accepts Brotli only in a secure context, which loopback is.
  test.each([
    ['Brotli', '127.0.0.1'],
    ['gzip', PLAIN_HTTP_HOST],
  ])('is within its budget with %s', async (encoding, host) => {
    const server = await startServer();
    const page = await openPage('about:blank');
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Network.enable');
    let bytes = 0;
    devtools.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));

    await page.goto(`http://${host}:${server.port}/`);
    await button(region(page, 'Kalah'), 'Invite a friend').click();
    await region(page, 'At the table').waitFor();
    await page.getByText('Loading…').waitFor({ state: 'detached' });
    await page.waitForLoadState('networkidle');

    console.info(`First load with ${encoding}, headers included: ${bytes} bytes`);
    expect(bytes).toBeGreaterThan(BUDGET_BYTES / 4);
    expect(bytes).toBeLessThan(BUDGET_BYTES);
  });
});
