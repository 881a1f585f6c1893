import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { legalPits, sow } from '../../shared/games/kalah/board.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { http } from '../support/client.js';
import { CALM, clickPit, expectBoard, expectHeadline, press } from '../support/kalah-page.js';
import { freePort, temporaryFolder } from '../support/server.js';
import { blocksOf } from './guide.js';
import { Project } from './project.js';

const blocks = blocksOf('your-site.md');

async function installSite() {
  const project = new Project(temporaryFolder());
  await project.install();
  const [, ...packages] = /npm install.*/.exec(blocks[0].text)[0].split(' ');
  await project.run('npm', ...packages, '--ignore-scripts', '--prefer-offline', '--no-audit');
  for (const { name, text } of blocks) if (name) project.write(name, text);
  return project;
}

function openDatabase(project, file) {
  const database = new Database(join(project.folder, file));
  onTestFinished(() => void database.close());
  return database;
}

async function logIn(url, name, password, device) {
  const page = await openPage(url, { ...CALM, ...device });
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(password);
  await press(page, 'Log in');
  await page.waitForURL(`${url}/play/`);
  return page;
}

async function openOwnGame(page) {
  await page.getByRole('region', { name: 'Your games' }).getByRole('link').click();
  return page;
}

test.skipIf(noChromium)(
  'the guide’s site: two members play on three devices, strangers stay out, and a kill at the last move rates the game once',
  { timeout: 600_000 },
  async () => {
    const [project, port] = [await installSite(), await freePort()];
    const start = () => project.serve(port, ['sh', '-c', blocks.at(-1).text], '/play/health');
    const url = await start();

    const ann = await logIn(url, 'Ann', 'apple');
    await ann.goto(url);
    await ann.getByLabel('Opponent').fill('Bo');
    await press(ann, 'Challenge');
    await expectHeadline(ann, 'Your turn');
    const pages = [ann, await openOwnGame(await logIn(url, 'Bo', 'pear'))];

    const stranger = await openPage(ann.url());
    await stranger.getByText('Log in to the club to play.').first().waitFor();
    const cy = await logIn(url, 'Cy', 'plum');
    await cy.goto(ann.url());
    await cy.getByText('You are not allowed to watch this.').waitFor();

    const api = ann.url().replace('/rooms/', '/api/rooms/');
    const read = async () => (await (await ann.request.get(api)).json()).room;
    expect((await http(api)).status).toBe(401);
    const club = openDatabase(project, 'club.db');
    for (;;) {
      const { seq, state } = await read();
      if (seq === 4) pages[1] = await openOwnGame(await logIn(url, 'Bo', 'pear', PHONE));
      const [pit] = legalPits(state);
      const last = sow(state, pit, state.capture).winner !== null;
      // With this the site cannot store the ratings before it is killed.
      if (last) club.exec('BEGIN IMMEDIATE');
      await expectBoard(pages[state.turn], state);
      await clickPit(pages[state.turn], pit);
      if (last) break;
      await expect.poll(async () => (await read()).seq).toBeGreaterThan(seq);
    }
    await expectHeadline(ann, /won/);
    await project.kill();
    club.exec('ROLLBACK');
    expect(club.prepare('SELECT * FROM ratings').all()).toEqual([]);

    await start();
    const [winner] = (await read()).result.winners;
    const rated = [
      { member: ['Ann', 'Bo'][winner], elo: 1516 },
      { member: ['Bo', 'Ann'][winner], elo: 1484 },
    ];
    const ratings = async () => (await http(`${url}/ratings`)).body;
    await expect.poll(ratings).toEqual(rated);

    // As if the server had died between the hook's end and its own note of that.
    await project.kill();
    const rooms = openDatabase(project, 'data/parlour.db');
    rooms.exec('UPDATE rooms SET report_at = 1');
    await start();
    await expect
      .poll(() => rooms.prepare('SELECT report_at FROM rooms').pluck().all())
      .toEqual([null]);
    expect(await ratings()).toEqual(rated);
  },
);
