import { describe, expect, test } from 'vitest';
import { noFirefox, openFirefoxPage } from '../support/firefox.js';
import { expectBoard, expectHeadline, playMoves } from '../support/kalah-page.js';
import { startServer } from '../support/server.js';
import { button, createRoom, expectToFit, readRoom, region } from './support/frame.js';
import { roomIdOf, takeSeat, textOf } from './support/frame.js';
import { secondsOf, shortRace, sitDown } from './support/race.js';

const SMALL = { viewport: { width: 700, height: 600 } };

describe.skipIf(noFirefox)('in Firefox', { timeout: 180_000 }, () => {
  test('two play Kalah to its end, through a reload and a restart', async () => {
    const server = await startServer();
    const link = await createRoom(server, { game: 'kalah', options: { pits: 4, stones: 2 } });
    const players = [
      await openFirefoxPage(link, SMALL),
      await openFirefoxPage(link, { viewport: { width: 360, height: 640 } }),
    ];
    for (const page of players) await takeSeat(page);
    await playMoves(players, { moves: 2 });
    await players[1].reload();
    await server.stop();
    await server.start();

    const { state } = await playMoves(players);
    for (const page of players) await expectBoard(page, state);
    await expectHeadline(players[state.winner], 'You won');
    await expectToFit(players[1]);
  });

  test('an orchard grows to its end', async () => {
    const options = { intervalMs: 200, growths: 10 };
    const link = await createRoom(await startServer(), { game: 'orchard', options });
    const page = await openFirefoxPage(link, SMALL);
    await button(page, 'Plant another').waitFor();
    await expect.poll(() => page.getByText(/^(Pear|Oak) tree is now [^.]*$/).count()).toBe(20);
    const { height } = await page.locator('[data-tree=Oak]').boundingBox();
    expect(height).toBeGreaterThan(20);
  });

  test('Mario is started in the lobby, and played to his death by keys and buttons', async () => {
    const page = await openFirefoxPage((await startServer()).url, SMALL);
    const figure = (name) => page.getByRole('img', { name, exact: true });
    await button(page, 'Play Mario').click();
    await button(page, 'Fire flower').click();
    await page.keyboard.press('y');
    await figure('Fire Mario on Yoshi').waitFor();
    for (let hit = 0; hit < 6; hit++) await page.keyboard.press('h');
    await figure('Dead Mario').waitFor();

    const first = page.url();
    await button(page, 'New game').click();
    await figure('Small Mario').waitFor();
    expect(page.url()).not.toBe(first);
  });

  test('Mario Run is run until the lives are gone, and ends as the server has it', async () => {
    const server = await startServer();
    const options = { mode: 'classic', seed: 42 };
    const page = await openFirefoxPage(
      await createRoom(server, { game: 'mario-run', options }),
      SMALL,
    );
    await takeSeat(page);
    await page.getByText('Move to start the run.', { exact: true }).waitFor();
    const room = () => readRoom(server, roomIdOf(page));
    // A held key repeats, which also takes the run on after a pause.
    async function runOn() {
      await page.keyboard.down('ArrowRight');
      return (await room()).status;
    }
    await expect.poll(runOn, { timeout: 120_000, interval: 250 }).toBe('finished');
    await page.keyboard.up('ArrowRight');

    const { distance, tick, x } = (await room()).state;
    expect(distance).toBeGreaterThan(20);
    await page.getByRole('heading', { name: `ran ${distance} m` }).waitFor();
    const shown = () =>
      page.locator('.run').evaluate(({ dataset }) => [dataset.tick, dataset.x].map(Number));
    await expect.poll(shown).toEqual([tick, x]);
    const colours = await page.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    expect(colours).toBeGreaterThan(20);
  });

  test('Mario Race is run to the podium', async () => {
    const server = await startServer();
    const { host, link } = await shortRace(server);
    const page = await openFirefoxPage(link, SMALL);
    await sitDown(page);
    await host.start();
    await page.locator('.run-keys').waitFor();
    await page.keyboard.down('ArrowRight');
    await page.getByRole('heading', { name: 'You won' }).waitFor({ timeout: 90_000 });
    await textOf(region(page, 'Podium')).toContain(secondsOf(host.state.runners[1]));
  });
});
