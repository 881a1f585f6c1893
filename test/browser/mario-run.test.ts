import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { describe, expect, it } from 'vitest';
import { trace } from '../shared/games/mario-run/trace.js';
import { accessibilityProblems, noChromium, openPage, PHONE } from '../support/browser.js';
import { delayingProxy } from '../support/proxy.js';
import { startServer } from '../support/server.js';
import { button } from './support/frame.js';
import { notice, quit, roomOf, settle, shown } from './support/run.js';

const SMALL = { viewport: { width: 700, height: 600 } };

async function startRun(url, contextOptions) {
  const page = await openPage(url, contextOptions);
  const panel = page.locator('.start-panel', { has: button(page, 'Start a run') });
  await panel.getByText('Options').click();
  await panel.getByRole('radio', { name: 'Infinity' }).check();
  await panel.getByLabel('Course number').fill('42');
  await button(page, 'Start a run').click();
  await page.getByText('Move to start the run.', { exact: true }).waitFor();
  return page;
}

async function hopUntil(page, distance) {
  await page.keyboard.down('ArrowRight');
  while ((await shown(page)).distance < distance)
    await page.keyboard.press('Space', { delay: 120 });
  await page.keyboard.up('ArrowRight');
}

describe.skipIf(noChromium)('the Mario Run page', { timeout: 180_000 }, () => {
  it('is played over 150 ms of round trip, watched, replayed and tried by a friend', async () => {
    const server = await startServer();
    const player = await startRun(await delayingProxy(server.port, 150), SMALL);
    const link = server.url + new URL(player.url()).pathname;
    await hopUntil(player, 10);
    const spectator = await openPage(link, { ...SMALL, colorScheme: 'dark' });
    await spectator.locator('.run').waitFor();
    await hopUntil(player, 25);
    await player.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    const paused = await settle(server, [player, spectator]);
    expect(paused.distance).toBeGreaterThan(20);
    await spectator.getByText('Waiting for the runner.', { exact: true }).waitFor();
    expect(await button(spectator, 'Quit').count()).toBe(0);
    expect(await accessibilityProblems(player)).toEqual([]);

    await hopUntil(player, paused.distance + 2);
    await quit(player);
    const end = await settle(server, [player, spectator]);
    expect(end.tick).toBeGreaterThan(paused.tick);

    await spectator.reload();
    await spectator.getByRole('heading', { name: `ran ${end.distance} m` }).waitFor();
    const slider = spectator.getByRole('slider', { name: 'Time' });
    await slider.waitFor();
    expect(await accessibilityProblems(spectator)).toEqual([]);
    await slider.fill('0');
    await expect.poll(() => shown(spectator)).toMatchObject({ tick: 0, distance: 0, points: 0 });
    await button(spectator, 'Play').click();
    await expect.poll(async () => (await shown(spectator)).distance).toBeGreaterThan(2);
    await button(spectator, 'Last').click();
    await expect.poll(() => shown(spectator)).toEqual(end);

    await button(spectator, 'Try to beat it').click();
    await spectator.getByText('Move to start the run.', { exact: true }).waitFor();
    expect((await roomOf(server, spectator)).options).toEqual({ mode: 'infinity', seed: 42 });
  });

  it('is played with two thumbs, and waits out a restart of the server', async () => {
    const server = await startServer();
    const page = await startRun(server.url, { ...PHONE, reducedMotion: 'reduce' });
    expect(await accessibilityProblems(page)).toEqual([]);
    const screen = await page.context().newCDPSession(page);
    async function touch(...names) {
      const boxes = await Promise.all(names.map((name) => button(page, name).boundingBox()));
      const touchPoints = boxes.map(({ x, y }, id) => ({ x: x + 30, y: y + 30, id }));
      const type = names.length > 0 ? 'touchStart' : 'touchEnd';
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
    const keys = async () => (await roomOf(server, page)).state.keys;

    await touch('Left', 'Jump');
    await expect.poll(keys).toBe(0b101);
    await server.stop();
    await notice(page, 'Your run waits for you.');
    await touch();
    const seen = await shown(page);
    await server.start();
    await notice(page, 'Move to carry on.');
    expect(await settle(server, [page])).toEqual(seen);

    await touch('Right');
    await expect.poll(async () => (await roomOf(server, page)).state.x).toBeGreaterThan(seen.x);
  });

  it('has the course and its buttons on the screen of a phone that is turned', async () => {
    const page = await startRun((await startServer()).url, PHONE);
    const { width, height } = PHONE.viewport;
    await page.setViewportSize({ width: height, height: width });
    const onScreen = async (part) => {
      const box = await part.boundingBox();
      return box.y >= 0 && box.y + box.height <= width;
    };
    const parts = [page.locator('canvas'), button(page, 'Jump')];
    for (const part of parts) await expect.poll(() => onScreen(part)).toBe(true);
  });

  it('has the same physics as Node', async () => {
    const entry = fileURLToPath(new URL('../shared/games/mario-run/trace.ts', import.meta.url));
    const [{ output }] = await build({
      configFile: false,
      logLevel: 'silent',
      build: { write: false, lib: { entry, name: 'physics', formats: ['iife'] } },
    });
    const page = await openPage('about:blank');
    await page.addScriptTag({ content: output[0].code });
    for (const seed of [1, -(2 ** 52)]) {
      const states = await page.evaluate((seed) => globalThis.physics.trace(seed), seed);
      expect(states).toEqual(trace(seed));
      const happened = states.flatMap((state) => JSON.parse(state).happenings);
      expect(happened.map(({ event }) => event.name ?? event.type)).toEqual(
        expect.arrayContaining(['shot', 'stomp', 'hit', 'fell']),
      );
    }
  });
});
