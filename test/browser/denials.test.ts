import Fastify from 'fastify';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parlour } from '../../server/index.js';
import { ParlourError } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { MINUTE_MS, testClock } from '../support/clock.js';
import { CALM, clickPit, expectHeadline, listedMoves, press } from '../support/kalah-page.js';
import { temporaryDatabase } from '../support/server.js';
import { usersCalled } from '../support/users.js';
import { button, createRoom, expectUsable, region, takeSeat, textOf } from './support/frame.js';
import { byCookie, logIn, logOut, openAs, ownName } from './support/logins.js';

const LOG_IN = 'Log in to the <b>club</b> first.';

function refuse(code, message) {
  throw new ParlourError(code, message);
}

const main = (page) => page.getByRole('main');
const toast = (page) => page.locator('.toast');
const challenge = (app) => app.parlour.create({ game: 'kalah', players: usersCalled('ann', 'bo') });

describe.skipIf(noChromium)('the page explains', { timeout: 180_000 }, () => {
  test('a refused connection, in the lobby and at a link, and leads on after a login', async () => {
    const app = Fastify();
    onTestFinished(() => app.close());
    app.get('/', () => 'The club');
    await app.register(parlour, {
      prefix: '/play',
      database: temporaryDatabase(),
      authenticate(credentials) {
        const user = byCookie(credentials) ?? refuse('UNAUTHENTICATED', LOG_IN);
        return user.name === 'Cy' ? refuse('FORBIDDEN', 'You are barred until May.') : user;
      },
    });
    const url = await app.listen({ host: '127.0.0.1', port: 0 });

    const page = await openPage('about:blank', PHONE);
    await page.clock.install();
    await page.goto(`${url}/play/`);
    await textOf(main(page)).toContain(`You need to log in\n\n${LOG_IN}`);
    await page.clock.runFor(10_000);
    expect(await page.locator('body').innerText()).not.toMatch(/reached|Reconnecting/);
    expect(await ownName(page).count()).toBe(0);
    await expectUsable(page);

    await page.goto(`${url}/play/rooms/${(await challenge(app)).id}`);
    await page.getByRole('link', { name: 'Go to the home page' }).click();
    await page.getByText('The club', { exact: true }).waitFor();
    await logIn(page, 'cy');
    await page.goBack();
    await textOf(main(page)).toContain('You cannot come in\n\nYou are barred until May.');
    await logIn(page, 'ann');
    await press(page, 'Try again');
    await expectHeadline(page, 'Your turn');
  });

  test.for([
    ['keeps guests out', () => refuse('UNAUTHENTICATED', LOG_IN), 'Try again'],
    ['lets guests in', () => null, 'I have logged in'],
  ])('a login that ends in mid-game, on a site that %s', async ([, asGuest, wayOn]) => {
    const clock = testClock();
    const { app, url } = await startApp({
      clock,
      authenticate(credentials) {
        const user = byCookie(credentials);
        return user ? { ...user, expiresAt: clock.now() + 5 * MINUTE_MS } : asGuest();
      },
    });
    const ann = await openAs('ann', `${url}/rooms/${(await challenge(app)).id}`, PHONE);
    await expectHeadline(ann, 'Your turn');

    await logOut(ann);
    clock.skip(5 * MINUTE_MS);
    await textOf(main(ann)).toContain('Your login has ended');
    await expectUsable(ann);
    await logIn(ann, 'ann');
    await press(ann, wayOn);
    await expectHeadline(ann, 'Your turn');
    expect(await main(ann).innerText()).not.toContain('Your login has ended');
  });

  test('each forbidden list by itself, asks for it no more, and explains a start', async () => {
    const asked = { own: 0, live: 0 };
    const { url } = await startApp({
      authenticate: byCookie,
      allow({ user, to, own }) {
        if (to === 'list') asked[own ? 'own' : 'live']++;
        if (user) return to !== 'list' || own === true;
        return (to === 'list' && !own) || refuse('UNAUTHENTICATED', LOG_IN);
      },
    });
    const page = await openPage(url, PHONE);
    await textOf(region(page, 'Your games')).toContain(LOG_IN);
    await textOf(region(page, 'Live now')).toContain('The other tables are quiet.');
    await button(region(page, 'Kalah'), 'Invite a friend').click();
    await textOf(toast(page)).toContain(LOG_IN);
    await expectUsable(page);

    await logIn(page, 'ann');
    await button(toast(page), 'I have logged in').click();
    await textOf(region(page, 'Live now')).toContain('You are not allowed to see this list.');
    const aWholeRound = () => {
      const { own } = asked;
      return expect.poll(() => asked.own).toBeGreaterThan(own + 1);
    };
    // A list that was denied before the page had connected is rightly asked for once more.
    await aWholeRound();
    const { live } = asked;
    await aWholeRound();
    expect(asked.live).toBe(live);
  });

  test('nothing to a player who may sit down from the lobby, but not watch', async () => {
    const server = await startApp({ authenticate: byCookie, allow: ({ to }) => to !== 'watch' });
    const players = usersCalled('ann');
    const { id } = await server.app.parlour.create({ game: 'kalah', players, listed: true });
    const ann = await openAs('ann', `${server.url}/rooms/${id}`);
    const bo = await openAs('bo', server.url, PHONE);
    await button(region(bo, 'Live now'), 'Join').click();
    await expectHeadline(ann, 'Your turn');
    await expectHeadline(bo, /Ann/);
    expect(await toast(bo).count()).toBe(0);
  });

  test('a forbidden room, seat, rematch, analysis and history', async () => {
    let forbids = () => false;
    const server = await startApp({
      authenticate: byCookie,
      allow: (attempt) => !forbids(attempt),
    });
    const link = await createRoom(server, { game: 'kalah' });
    const guest = await openPage(link, CALM);
    await takeSeat(guest);
    const bo = await openAs('bo', link, PHONE);

    forbids = ({ to }) => to === 'sit';
    await press(bo, 'Take a seat');
    await textOf(toast(bo)).toBe('You are not allowed to play here.');
    forbids = () => false;
    await takeSeat(bo);
    await clickPit(guest, 1);
    await expectHeadline(bo, 'Your turn');

    forbids = ({ to }) => to === 'watch' || to === 'create';
    const cy = await openAs('cy', link);
    await textOf(main(cy)).toContain(
      'This room is closed to you\n\nYou are not allowed to watch this.',
    );
    await expectUsable(cy);
    // Over HTTP, this player counts as watching.
    await guest.reload();
    await listedMoves(guest).first().waitFor();

    await press(bo, 'Resign');
    await press(bo, 'Yes, resign');
    await press(bo, 'Rematch');
    await textOf(toast(bo)).toBe('You are not allowed to start this game.');
    await press(bo, 'Review');
    await bo.getByText('There is no analysis. You are not allowed to watch this.').waitFor();

    // Cy is let into the room, and then no further.
    let asks = 0;
    forbids = ({ user }) => user?.name === 'Cy' && asks++ > 0;
    await cy.goto(`${link}?move=1`);
    await textOf(main(cy)).toContain(
      'history cannot be shown\n\nYou are not allowed to watch this.',
    );
    await expectHeadline(cy, /won/);
    await expectUsable(cy);
  });
});
