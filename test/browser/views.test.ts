import { describe, expect, test } from 'vitest';
import { blocksOf, command } from '../package/guide.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { stockClient } from '../support/client.js';
import { sdk } from '../support/sdk.js';
import {
  button,
  createRoom,
  expectUsable,
  readRoom,
  region,
  rename,
  roomIdOf,
  takeSeat,
  textOf,
  tokenOf,
} from './support/frame.js';
import { host, viewProject } from './support/views.js';

const heap = (page, left) => page.getByRole('img', { name: `${left} left`, exact: true }).waitFor();
const see = (page, text) => page.getByText(text, { exact: true }).first().waitFor();

describe.skipIf(noChromium)('a game’s own view', { timeout: 180_000 }, () => {
  test('as the docs write it, gets the whole frame from the lobby to the rematch', async () => {
    const server = await host(viewProject());
    const ann = await openPage(server.url, PHONE);
    await rename(ann, 'Ann');
    const card = region(ann, 'The Last Match');
    await card.locator('summary').click();
    await card.getByLabel('Matches on the table').fill('5');
    await expectUsable(ann);
    await button(card, 'Invite a friend').click();
    await heap(ann, 5);

    const bob = await openPage(ann.url());
    await rename(bob, 'Bob');
    await takeSeat(bob);
    await see(ann, 'Your turn');
    await see(bob, 'Ann to move');
    await button(bob, 'Take 1').click();
    await textOf(bob.getByRole('alert')).toBe('Wait for your turn.');
    await button(ann, 'Take 3').click();
    await see(bob, 'Your turn');
    await expect.poll(() => bob.title()).toBe('Your turn · The Last Match · Parlour');
    await expectUsable(ann);
    await button(bob, 'Take 2').click();
    await textOf(region(ann, 'Result')).toContain('Bob won');
    await textOf(region(bob, 'Result')).toContain('You won');

    await button(ann, 'Replay').click();
    await heap(ann, 5);
    expect(await ann.getByText('Bob won').count()).toBe(0);
    expect((await region(ann, 'Replay').boundingBox()).height).toBeLessThan(130);
    await button(ann, 'Next').click();
    await heap(ann, 2);
    await see(ann, 'Ann took 3.');
    await button(ann, 'Take 1').click();
    await textOf(ann.getByRole('alert')).toContain('This is a replay');
    await expectUsable(ann);
    await button(ann, 'First').click();
    await heap(ann, 5);
    expect(await ann.getByText('took').count()).toBe(0);
    await button(ann, 'Play').click();
    await see(ann, 'Bob took 2.');

    await button(ann, 'Rematch').click();
    await button(bob, 'Accept the rematch').click();
    for (const page of [ann, bob]) await heap(page, 5);
    await ann.getByRole('link', { name: 'Back to the lobby' }).click();
    await textOf(region(ann, 'Your games')).toContain('Bob won');
    expect(await ann.locator('link[href*="games/matches"]').count()).toBe(0);
  });

  test('shows a prediction at once, and a changed view when the server is back', async () => {
    const project = viewProject({ 'page/word.js': 'export default "Old";' });
    const view = project.read('page/index.js').replace('Take 1', '${word} 1');
    project.write('page/index.js', `import word from './word.js';\n${view}`);
    const server = await host(project);
    const ann = await openPage(await createRoom(server, { game: 'matches' }));
    await takeSeat(ann);
    await (await stockClient(server.url)).sit(roomIdOf(ann));
    await see(ann, 'Your turn');

    server.run.child.kill('SIGSTOP');
    await button(ann, 'Old 1').click();
    await heap(ann, 12);
    await see(ann, 'Sending your move…');
    await expect.poll(() => ann.title()).not.toContain('Your turn');

    // The move has no answer yet, and the reload must not lose it.
    await server.stop();
    project.write('page/word.js', 'export default "New";');
    await server.start();
    await button(ann, 'New 1').waitFor();
    await heap(ann, 12);

    await ann.goto(`${ann.url()}?playground`);
    await textOf(region(ann, 'Seat 0')).toContain('"left": 12');
  });

  test('in React, bundled as the docs say, plays in a hosted room with a code', async () => {
    const project = viewProject();
    const rules = project.read('matches.js').replace('seats:', 'minSeats: () => 2, seats:');
    project.write('matches.js', rules);
    const predict = "export { default as predict } from './matches.js';";
    project.write('view.jsx', project.read('view.jsx') + predict);
    await project.run(...command('page/index.js', blocksOf('views.md')));
    const server = await host(project);
    const ann = await openPage(server.url);
    await button(region(ann, 'The Last Match'), 'Host and play').click();
    await button(ann, 'Take one of 13').waitFor();
    const { code } = await readRoom(server, roomIdOf(ann));
    const bob = sdk(server.url);
    const bobs = await bob.join(await bob.find(code), { as: 'player', name: 'Bob' });
    await ann.getByRole('button', { name: /^Start/ }).click();
    await see(ann, 'Your turn');

    for (const left of [13, 9, 5]) {
      await button(ann, `Take one of ${left}`).click();
      await see(ann, 'Bob to move');
      await bobs.act({ take: 3 });
    }
    await button(ann, 'Take one of 1').click();
    await button(ann, 'Replay').click();
    await button(ann, 'Next').click();
    await button(ann, 'Take one of 12').waitFor();
    await button(ann, 'Play again').click();
    await region(ann, 'Replay').waitFor({ state: 'detached' });
    await button(ann, 'Take one of 13').waitFor();
    expect(await ann.getByRole('alert').count()).toBe(0);
  });

  test('that fails is told of, and the frame goes on', async () => {
    const project = viewProject();
    const server = await host(project);
    const link = await createRoom(server, { game: 'matches' });
    const page = await openPage(server.url);
    const mount = (body) => `export function mount(element, room) { ${body} }`;
    const open = async (view) => {
      project.write('page/index.js', view);
      await page.goto(link);
    };
    const expectAlert = (words) => textOf(page.getByRole('alert')).toMatch(words);

    for (const [view, words] of [
      ['export const oops = ;', /could not be loaded\s+Unexpected token/],
      ['export default 1;', /exports no function "mount"/],
      [`${mount('')} export const predict = 1;`, /"predict" must be a game or a function/],
      [mount('throw new Error("<b>in mount</b>");'), /ran into an error\s+<b>in mount/],
      [mount('return Promise.reject(new Error("later"));'), /later/],
      [mount('setTimeout(() => room.nothing());'), /room.nothing is not a function/],
    ]) {
      await open(view);
      await expectAlert(words);
    }

    await open(
      mount(`
        window.calls = 0;
        room.onChange(() => calls++);
        room.onUpdate(() => { throw new Error('in a listener'); });
        element.append('Mounted');
        return () => { throw new Error('in the end'); };`),
    );
    await see(page, 'Mounted');
    await takeSeat(page);
    const other = await stockClient(server.url);
    await other.sit(roomIdOf(page));
    await expectAlert(/in a listener/);
    await see(page, 'Your turn');
    await expectUsable(page);

    const id = roomIdOf(page);
    const own = await stockClient(server.url, { token: await tokenOf(page) });
    await own.sit(id);
    for (const [n, take] of [3, 3, 3, 3, 1].entries()) await [own, other][n % 2].act(id, { take });
    await button(page, 'Replay').click();
    await page.getByText('failed to clean up: in the end').waitFor();
    await page.evaluate(() => (window.calls = 0));
    await button(page, 'Rematch').click();
    await button(page, 'Withdraw').waitFor();
    expect(await page.evaluate(() => window.calls)).toBe(0);
  });

  test('has a friendly form, bots in all other seats, and a replay with the seat’s secrets', async () => {
    const project = viewProject({
      'lots.js': `
        import { defineGame, z } from 'parlour/shared';
        export const page = new URL('./page/', import.meta.url);
        export const bot = () => null;
        export default defineGame({
          id: 'lots',
          options: z.object({
            playerCount: z.int().min(2).max(4).default(2).describe('With the computer.'),
            prize: z.enum(['old-hat', 'cake']).default('cake'),
            stake: z.int().positive().max(500).default(10),
          }),
          action: z.null(),
          seats: ({ playerCount }) => playerCount,
          setup: ({ playerCount }) => ({ playerCount, drawn: 0, at: 0 }),
          act: (state, _, { now }) => ({ state: { ...state, drawn: state.drawn + 1, at: now } }),
          turn: ({ drawn }) => drawn,
          view: (state, seat) => ({ ...state, secret: 'Lot of seat ' + seat }),
          finished: ({ drawn, playerCount }) => drawn === playerCount,
          result: () => ({ winners: [2], scores: [4, 1, 9], places: [2, 3, 1] }),
        });`,
      'page/index.js': `
        export function mount(element, room, { replay }) {
          element.append(replay ? 'As it was' : 'As it is');
          const button = element.appendChild(document.createElement('button'));
          button.onclick = () => room.act(null);
          const draw = () => {
            const { secret, drawn, at } = room.predicted;
            button.textContent = secret + ', ' + drawn + (room.now() === at ? ', then' : '');
          };
          draw();
          room.onChange(draw);
        }`,
    });
    const server = await host(project, 'lots.js');
    const page = await openPage(server.url, PHONE);
    const card = region(page, 'Lots');
    await card.locator('summary').click();
    await card.getByLabel('Player count').fill('3');
    await card.getByLabel('Old hat').check();
    await card.getByLabel('Hard').check();
    await textOf(card.locator('summary')).toContain(
      'hard computer · Player count: 3 · Prize: Old hat',
    );
    const stake = card.getByLabel('Stake (1 to 500)');
    for (const bad of ['0', '501', '1.5', '']) {
      await stake.fill(bad);
      await card.locator('summary').click();
      await button(card, 'Play the computer').click();
      await stake.and(page.locator(':focus:invalid')).waitFor();
    }
    expect(await page.getByRole('alert').count()).toBe(0);
    await stake.fill('500');
    await button(card, 'Play the computer').click();

    await button(page, 'Lot of seat 0, 0').click();
    await textOf(region(page, 'Result')).toMatch(
      /Computer 2 \(hard\) won\s+1. Computer 2 \(hard\) 9\s+2. You 4\s+3. Computer \(hard\) 1/,
    );
    await button(page, 'Replay').click();
    await button(page, 'Next').click();
    await button(page, 'Lot of seat 0, 1, then').waitFor();
    await page.getByText('As it was').waitFor();
    await button(page, 'Close the replay').click();
    await page.getByRole('button', { name: 'Lot of seat 0, 3' }).waitFor();
    await page.getByText('As it is').waitFor();
  });
});
