import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { noChromium, openPage, PHONE, PLAIN_HTTP_HOST } from '../support/browser.js';
import { clickPit, expectHeadline } from '../support/kalah-page.js';
import { startServer } from '../support/server.js';
import { button, createRoom, expectUsable, region, roomIdOf, textOf } from './support/frame.js';

/** Serves `server` under /games/, and records every request that strays outside it. */
async function startProxy({ port }) {
  const strays = [];
  const inner = (url) => (url.startsWith('/games/') ? url.slice(6) : void strays.push(url));
  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    const path = inner(incoming.url);
    if (!path) return outgoing.writeHead(404).end();
    const onward = request({ host: '127.0.0.1', port, path, method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => outgoing.destroy()));
  });
  proxy.on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(port, '127.0.0.1');
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${inner(url)} HTTP/1.1\r\n${lines.join('')}\r\n`);
    socket.on('error', () => onward.destroy()).pipe(onward);
    onward.on('error', () => socket.destroy()).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return { url: `http://${PLAIN_HTTP_HOST}:${proxy.address().port}/games/`, strays };
}

const inviteLink = (page) => page.getByLabel('Invite link').inputValue();

describe.skipIf(noChromium)('an invitation', { timeout: 180_000 }, () => {
  test('that works only on this computer says so, and how to get a better one', async () => {
    const server = await startServer();
    const page = await openPage(await createRoom(server, { game: 'kalah' }));
    await textOf(page.getByRole('main')).toMatch(/works only on this computer.*--host/);
    expect(await button(page, 'QR code').count()).toBe(0);
  });

  test('carries the public URL in its link, its QR code and the share sheet', async () => {
    const server = await startServer({ args: ['--public-url=https://games.example/play'] });
    const url = await createRoom(server, { game: 'kalah' });
    const page = await openPage(url, PHONE);
    await page.addInitScript(() => (navigator.share = async (data) => (window.shared = data)));
    await page.reload();
    const link = `https://games.example/play/rooms/${roomIdOf(page)}`;
    expect(await inviteLink(page)).toBe(link);

    await button(page, 'Share').click();
    expect(await page.evaluate(() => window.shared.url)).toBe(link);

    await button(page, 'QR code').click();
    await page.getByRole('img', { name: `QR code of ${link}` }).waitFor();
    await expectUsable(page);
    await page.keyboard.press('Escape');
    await textOf(page.locator(':focus')).toContain('QR code');
  });

  test('is copied, followed and played over plain http, behind a proxy with a path prefix', async () => {
    const proxy = await startProxy(await startServer());
    const host = await openPage(proxy.url);
    expect(await host.evaluate(() => isSecureContext)).toBe(false);
    await button(region(host, 'Kalah'), 'Invite a friend').click();
    await button(host, 'Copy').click();
    await button(host, 'Copied').waitFor();

    await host.getByRole('button', { name: 'Your name and key' }).click();
    const field = host.getByRole('textbox', { name: 'Name', exact: true });
    await field.evaluate((input) => input.removeAttribute('maxlength'));
    await field.clear();
    await field.press('ControlOrMeta+V');
    const pasted = await field.inputValue();
    expect(pasted).toBe(`${proxy.url}rooms/${roomIdOf(host)}`);
    await button(host, 'Close').click();

    const guest = await openPage(pasted);
    await button(guest, 'Take a seat').click();
    await textOf(region(host, 'At the table')).not.toContain('A free seat');

    // The view, the log after a reload, the review and its analysis are all fetched later.
    await clickPit(host, 1);
    await expectHeadline(guest, 'Your turn');
    await guest.reload();
    await button(guest, 'Resign').click();
    await button(guest, 'Yes, resign').click();
    await button(guest, 'Review').click();
    await guest.locator('.kalah-tally').waitFor();

    await guest.getByRole('link', { name: 'Back to the lobby' }).click();
    await region(guest, 'Your games').waitFor();
    expect(guest.url()).toBe(proxy.url);
    expect(proxy.strays).toEqual([]);
  });
});
