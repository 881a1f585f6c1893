import { describe, expect, test } from 'vitest';
import { party } from '../server/groups/party.js';
import { startApp } from '../support/app.js';
import { noChromium, openPage, PHONE } from '../support/browser.js';
import { sdk } from '../support/sdk.js';
import {
  button,
  expectUsable,
  region,
  roomIdOf,
  takeSeat,
  textOf,
  tokenOf,
} from './support/frame.js';

const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

const table = (page) => region(page, 'At the table');
const rowOf = (page, name) => table(page).getByRole('listitem').filter({ hasText: name });
const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

async function confirm(page, opener, yes = opener) {
  await button(page, opener).click();
  await button(page.getByRole('dialog'), yes).click();
}

/** A room whose host has its page open, with no seat. */
async function hosted({ options, changes } = {}) {
  const { url } = await startApp({ games: [party(changes)], publicUrl: 'https://example.org' });
  const host = await openPage(url, PROJECTOR);
  const maker = sdk(url, { token: await tokenOf(host) });
  const { id, code } = await maker.create({ game: 'party', options, code: true });
  const link = `${url}/rooms/${id}`;
  await host.goto(link);
  return {
    id,
    code,
    link,
    host,
    async program(name) {
      const client = sdk(url);
      return { client, room: await client.join(id, { as: 'player', name }) };
    },
    async phone(name, action = 'Take a seat') {
      const page = await openPage(link, PHONE);
      await page.getByRole('textbox', { name: 'Your name' }).fill(name);
      await button(page, action).click();
      await textOf(table(page)).toContain(`${name} (you)`);
      return page;
    },
  };
}

describe.skipIf(noChromium)('a hosted room', () => {
  test('gathers, starts and plays again under a host who has no seat', async () => {
    const { id, code, host, phone, program } = await hosted();
    const spaced = `${code.slice(0, 3)} ${code.slice(3)}`;
    await textOf(region(host, 'Invitation')).toMatch(
      RegExp(`example.org\\s+and enter\\s+${spaced}`),
    );
    await heading(host, 'Waiting for 2 more players');
    expect(await button(host, 'Start the game').isDisabled()).toBe(true);

    const ann = await phone('Ann');
    await host.getByLabel('Level of the next bot').selectOption('Hard');
    await button(host, 'Add a bot').click();
    await heading(ann, 'Waiting for the host to start');
    await expectUsable(ann);
    await button(host, 'Remove Computer (hard)').click();
    await heading(ann, 'Waiting for 1 more player');
    const bo = await program('Bo');
    await button(host, 'Start the game').click();
    await button(ann, 'Leave the game').waitFor();

    await bo.room.act({ say: 'bye' });
    await button(ann, 'Play again').click();
    await host.getByText('1 of 2 asked to play again.').waitFor();
    await button(host, 'Play again').click();
    await heading(host, 'Ready when you are');
    await textOf(region(host, 'Invitation')).toContain(spaced);
    await textOf(table(ann)).toContain('Ann (you)');
    expect(roomIdOf(host)).not.toBe(id);
  });

  test('tells someone that they were removed, and outlasts its last player', async () => {
    const { host, phone } = await hosted();
    const pest = await phone('<b>Pest</b>');
    await confirm(host, 'Remove <b>Pest</b>', 'Remove');
    await heading(pest, 'The host has removed you');
    await pest.reload();
    await heading(pest, 'The host has removed you');
    expect(await button(pest, 'Take a seat').count()).toBe(0);

    // With nobody left in it, the room is still the host's to come back to.
    await host.getByRole('link', { name: 'Back to the lobby' }).click();
    await region(host, 'Your games').getByRole('link', { name: 'Not started' }).click();

    await heading(host, 'Waiting for 2 more players');
  });

  test('shows thirty people and the QR code on one screen', async () => {
    const { host, program } = await hosted({ options: { max: 30 } });
    await Promise.all(Array.from({ length: 30 }, (_, n) => program(`Dapper Badger ${n}`)));
    await host.getByText('30 of 30 seats taken.').waitFor();
    await expectUsable(host);
    for (const part of [table(host), host.getByRole('img', { name: 'QR code' })]) {
      const { y, height } = await part.boundingBox();
      expect(y + height).toBeLessThan(PROJECTOR.viewport.height);
    }
  });

  test('lets the first player start while the host is away, but remove nobody', async () => {
    const { host, phone } = await hosted();
    const [ann, bo] = [await phone('Ann'), await phone('Bo')];
    await host.close();
    await heading(bo, 'Waiting for Ann to start');
    await ann.getByText('The host is away, so you can start.').waitFor();
    expect(await button(ann, 'Remove Bo').count()).toBe(0);
    await bo.evaluate(() => scrollTo(0, 500));
    await button(ann, 'Start the game').click();
    await button(bo, 'Leave the game').waitFor();
    expect(await bo.evaluate(() => scrollY)).toBe(0);
  });

  test('lets the host sit down, and says who takes over if they stand up', async () => {
    const { host, phone } = await hosted();
    const ann = await phone('Ann');
    await takeSeat(host);
    await textOf(rowOf(host, '(you)')).toContain('Host');
    await button(host, 'Stand up').click();
    await textOf(host.getByRole('dialog')).toMatch(/Ann.? will be the host/);
    await expectUsable(host);
    await button(host.getByRole('dialog'), 'Stand up').click();
    await button(ann, 'Add a bot').waitFor();
    await host.getByRole('textbox', { name: 'Your name' }).waitFor();
  });

  test('lets people come and go in mid-game, and a bot stand in', async () => {
    const { host, phone, program } = await hosted();
    const [bo, cy] = [await program('Bob'), await program('Cy')];
    await button(host, 'Start the game').click();
    const ann = await phone('Ann', 'Join the game');

    await confirm(ann, 'Leave the game');
    await textOf(rowOf(host, 'Ann')).toContain('left');
    await button(ann, 'Join the game').click();
    await textOf(rowOf(host, 'Ann')).toContain('online');

    bo.client.close();
    await textOf(rowOf(host, 'Bob')).toContain('away');
    await expectUsable(host);
    await host.getByLabel('Level of the bot for Bob').selectOption('Easy');
    await button(host, 'Let a bot play for Bob').click();
    await expect.poll(() => cy.room.seats[0].bot).toBe('easy');
    await textOf(rowOf(ann, 'Bob')).toContain('computer');

    await confirm(host, 'Remove Ann', 'Remove');
    await heading(ann, 'The host has removed you');
    expect(await button(ann, 'Join the game').count()).toBe(0);
    await button(host, 'Join the game').click();
    await textOf(table(ann)).toContain('Host');
  });

  test('offers no joining or leaving in a game without those rules', async () => {
    const changes = { join: undefined, leave: undefined };
    const { link, host, phone, program } = await hosted({ changes });
    const [ann] = [await phone('Ann'), await program('Bo')];
    await button(host, 'Start the game').click();
    await region(ann, 'Seat 0').getByRole('textbox').first().waitFor();
    const late = await openPage(link, PHONE);
    await late.getByText('Watch it, and take a seat in the next one.').waitFor();
    for (const page of [host, ann, late]) {
      await heading(page, 'At the table');
      const offers = page.getByRole('button', { name: /^(Remove|Join the|Leave the) / });
      expect(await offers.count()).toBe(0);
    }
  });
});

test.skipIf(noChromium)('a quick match for a group says what it waits for', async () => {
  const { url, clock } = await startApp({ games: [party()] });
  const ann = await openPage(url, PHONE);
  await button(ann, 'Quick match').click();
  await heading(ann, 'Waiting for 1 more player');
  await button(ann, 'Cancel').click();
  await button(ann, 'Quick match').click();
  await heading(ann, 'Waiting for 1 more player');

  await sdk(url).match({ game: 'party', name: 'Bo' });
  await heading(ann, 'Starting in a few seconds');
  expect(await button(ann, 'Start the game').count()).toBe(0);
  clock.skip(10_000);
  await button(ann, 'Leave the game').waitFor();
});
