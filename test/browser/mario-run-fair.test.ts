import { describe, expect, it } from 'vitest';
import { Course } from '../../shared/games/mario-run/course.js';
import { KEY } from '../../shared/games/mario-run/keys.js';
import { advance, newRun } from '../../shared/games/mario-run/run.js';
import { tileOf } from '../../shared/games/mario-run/units.js';
import { startApp } from '../support/app.js';
import { noChromium } from '../support/browser.js';
import { badNetwork } from '../support/network.js';
import { planRun } from '../support/runner.js';
import { COURSE, notice, roomOf, scriptedRun, settle, shown } from './support/run.js';

const SMALL = { viewport: { width: 700, height: 600 } };

/** A clean run's stretches, up to where he is rising over the first gap. */
function intoTheFirstGap() {
  const course = new Course(COURSE.seed);
  let run = newRun(COURSE.mode, COURSE.seed, 0);
  const stretches = [];
  for (const { tick, keys } of planRun(run, 80)) {
    stretches.push({ keys, until: tick + 6 });
    run = advance({ ...run, queue: [[tick, keys]], pausesAt: tick + 6 }, Infinity).run;
    if (run.vy > 0 && course.column(tileOf(run.x))[0] === undefined) return { stretches, run };
  }
  throw new Error('The course has no gap.');
}

function landingOf(jump) {
  let run = { ...jump, pausesAt: Infinity };
  while (run.footing === 0) run = advance(run, run.tick + 1).run;
  return run;
}

describe.skipIf(noChromium)('Mario Run is fair', { timeout: 180_000 }, () => {
  it('stops in an outage where the player saw it stop, and heeds a key that stays down', async () => {
    const server = await startApp();
    const network = await badNetwork(server);
    const run = await scriptedRun(server, 'Ann');
    // The first enemy is 3 s further on.
    await run.play({ keys: KEY.right, until: 130 });
    const page = await run.open(`${network.url}/rooms/${run.id}`, SMALL);
    await notice(page, 'Move to carry on.');

    const answers = network.holdAnswers();
    await page.keyboard.down('ArrowRight');
    await notice(page, 'Your run waits for you.');
    await page.keyboard.up('ArrowRight');
    const seen = await shown(page);
    expect(seen.tick).toBeGreaterThan(130);
    await server.clock.skip(10_000);
    answers.release();
    await notice(page, 'Move to carry on.');
    expect(await settle(server, [page])).toEqual(seen);
    expect((await roomOf(server, page)).state.mario.lives).toBe(3);

    await page.keyboard.down('ArrowLeft');
    await expect.poll(async () => (await shown(page)).tick).toBeGreaterThan(seen.tick);
    network.cut();
    await notice(page, 'Your run waits for you.');
    const { tick } = await shown(page);
    network.down = false;
    await expect
      .poll(async () => (await roomOf(server, page)).state)
      .toSatisfy((state) => state.tick > tick && state.keys === KEY.left);
  });

  it('finishes a jump over a gap through a reload and a pause', async () => {
    const server = await startApp({ rateLimit: false });
    const { stretches, run: inTheAir } = intoTheFirstGap();
    const run = await scriptedRun(server, 'Ann');
    await run.play(...stretches);
    const page = await run.open(run.link, SMALL);
    await notice(page, 'Move to carry on.');

    // The window loses the focus as soon as he moves again.
    await page.locator('.run').evaluate((stage) => {
      const watch = new MutationObserver(() => {
        watch.disconnect();
        dispatchEvent(new Event('blur'));
      });
      watch.observe(stage, { attributeFilter: ['data-x'] });
    });
    await page.keyboard.press('p');
    await page.getByRole('log').getByText('Get ready.').waitFor({ state: 'attached' });
    await expect.poll(async () => (await shown(page)).tick).toBeGreaterThan(inTheAir.tick);
    await notice(page, 'Move to carry on.');
    await settle(server, [page]);
    expect((await roomOf(server, page)).state).toMatchObject({ footing: 0, keys: inTheAir.keys });

    await page.keyboard.press('x');
    const landing = async () => {
      const { updates } = (await server.app.inject(`/api/rooms/${run.id}/updates`)).json();
      return updates.find(({ state }) => state.tick > inTheAir.tick && state.keys === 0)?.state;
    };
    await expect.poll(landing).toBeDefined();
    expect((await landing()).x).toBeGreaterThanOrEqual(landingOf(inTheAir).x);
  });
});
