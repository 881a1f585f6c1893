import { describe, test } from 'vitest';
import { noChromium, openPage } from '../support/browser.js';
import { startServer } from '../support/server.js';
import { button, createRoom, HOST_SEALED_BIDS, region, takeSeat, textOf } from './support/frame.js';

describe.skipIf(noChromium)('a page that is frozen past the heartbeat', () => {
  test('wakes with its seat and all that it missed', { timeout: 120_000 }, async () => {
    const server = await startServer({ args: [HOST_SEALED_BIDS] });
    const url = await createRoom(server, { game: 'sealed-bids' });
    const [sleeper, other] = [await openPage(url), await openPage(url)];
    await takeSeat(sleeper);
    await takeSeat(other);
    await textOf(region(sleeper, 'Spectator')).toContain('Step 2 of 2');

    // A paused script answers no ping, while the browser keeps its socket open.
    const devtools = await sleeper.context().newCDPSession(sleeper);
    await devtools.send('Debugger.enable');
    await devtools.send('Debugger.pause');
    await region(other, 'At the table').getByText('away').waitFor({ timeout: 90_000 });
    await button(region(other, 'Seat 1'), 'Send').click();
    await textOf(region(other, 'Spectator')).toContain('Step 3 of 3');
    await devtools.send('Debugger.disable');

    await textOf(region(sleeper, 'Spectator')).toContain('Step 3 of 3');
    await button(region(sleeper, 'Seat 0'), 'Send').click();
    await textOf(other.getByRole('main')).toContain('The game is over');
    await textOf(region(other, 'At the table')).not.toContain('away');
  });
});
