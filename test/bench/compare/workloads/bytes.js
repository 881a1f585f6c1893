import { setTimeout as sleep } from 'node:timers/promises';
import { measure, oneByOne } from '../contest.js';
import { only } from '../servers.js';
import { endlessTable, playRound } from '../tables.js';

const counting = (names, game, rowsOf) =>
  oneByOne(only(names, 'parlour', 'colyseus'), { game, countBytes: true }, rowsOf);

/** A line through 20 points, of about 200 bytes as JSON. */
const draw = (n) => ({
  type: 'draw',
  stroke: {
    colour: '#2a6f97',
    points: Array.from({ length: 40 }, (_, k) => 100 + ((n * 53 + k * 17) % 900)),
  },
});

export function drawing(names) {
  const players = 8;
  const game = { id: 'drawing', options: { players } };
  return counting(names, game, async (server) => {
    const table = await endlessTable(server, game, draw);
    async function bytesEach(strokes) {
      const { sent } = await measure(server, async () => {
        for (let made = 0; made < strokes; made += players) await playRound([table]);
      });
      return sent / strokes / players;
    }
    await presenceSent();
    const early = await bytesEach(40);
    await bytesEach(920);
    return {
      'A drawing: bytes to each viewer, a stroke, for strokes 1 to 40': [early],
      '… for strokes 961 to 1,000': [await bytesEach(40)],
    };
  });
}

export function seats(names) {
  const players = 300;
  return counting(names, { id: 'crowd', options: { players } }, async (server) => {
    const room = server.openRoom();
    for (let seat = 0; seat < players; seat++) {
      // Presence goes out by the clock, so the bytes depend on the pace.
      const [client] = await Promise.all([room.join(seat, () => {}, `Player ${seat}`), sleep(20)]);
      server.clients.push(client);
    }
    await presenceSent();
    const { sent } = await server.usage();
    return { 'Filling 300 seats, 50 a second: sent in all, MB': [sent / 1e6] };
  });
}

/** Parlour says who is online up to a quarter of a second after a join. */
const presenceSent = () => sleep(500);
