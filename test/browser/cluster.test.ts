import { describe, expect, test } from 'vitest';
import { legalPits } from '../../shared/games/kalah/board.js';
import { noChromium, openPage } from '../support/browser.js';
import { noCluster, proxyTo, startServers, useCluster } from '../support/cluster.js';
import {
  CALM,
  clickPit,
  createKalah,
  expectBoard,
  expectHeadline,
  press,
  roomAt,
  takeSeat,
} from '../support/kalah-page.js';

describe.skipIf(noChromium || noCluster)('three browsers on three servers', () => {
  const newCluster = useCluster();

  test(
    'finish a Kalah game while the servers are killed in turn',
    { timeout: 300_000 },
    async () => {
      const servers = await startServers(3, await newCluster());
      const link = await createKalah(servers[0].url, { options: { pits: 4, stones: 3 } });
      const linkAt = ({ url }) => link.replace(servers[0].url, url);
      // Each browser has a server of its own, and the next ones in line when that one is down.
      const doors = await Promise.all(
        servers.map((_, n) => proxyTo(...servers.slice(n), ...servers.slice(0, n))),
      );
      for (const door of doors) door.preferFirst();

      const first = await openPage(linkAt(doors[0]), CALM);
      await press(first, 'Take a seat');
      await expect.poll(async () => (await roomAt(link)).seq).toBe(1);
      const pages = [
        first,
        await takeSeat(linkAt(doors[1])),
        await openPage(linkAt(doors[2]), CALM),
      ];

      let room = await roomAt(link);
      let moves = 0;
      for (; room.status !== 'finished'; moves++) {
        const { state, seq } = room;
        const victim = moves % 2 === 1 && moves < 6 ? servers[(moves - 1) / 2] : null;
        const witness = linkAt(servers.find((server) => server !== victim));
        await clickPit(pages[state.turn], legalPits(state)[0]);
        // The move is on its way, or just stored, as the server dies.
        await victim?.stop('SIGKILL');
        await expect.poll(async () => (room = await roomAt(witness)).seq).toBe(seq + 1);
        for (const page of pages) await expectBoard(page, room.state);
        await victim?.start();
      }

      expect(moves).toBeGreaterThan(6);
      for (const page of pages) await expectHeadline(page, /w[io]n|draw|los/i);
      for (const server of servers) expect(await roomAt(linkAt(server))).toEqual(room);
    },
  );
});
