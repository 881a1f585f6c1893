import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { openDatabase } from '../../server/store/open.js';
import { Store } from '../../server/store/store.js';
import { stockClient } from '../support/client.js';

const IN_FLIGHT = 2;
export const RECONNECTING = {
  reconnection: true,
  reconnectionDelay: 20,
  reconnectionDelayMax: 100,
};

/** Gives `read` the store of a database file, beside its server or without one. */
export async function inStore(file, read) {
  const store = new Store(await openDatabase(file, 'visitor'), console);
  return read(store).finally(() => store.close());
}

/** Mario players on stock clients, who act without a rest and resend until they are answered. */
export async function startCrowd(url, size) {
  const crowd = { players: [], answered: 0, refusals: {}, going: true };
  for (let n = 0; n < size; n++) {
    const client = await stockClient(url, RECONNECTING);
    const { id: roomId } = await client.create({ game: 'mario' });
    await client.sit(roomId);
    client.socket.on('connect', () => client.socket.emit('room:join', { roomId, as: 'player' }));
    crowd.players.push({ ...client, roomId, sent: 0, answers: new Map() });
  }

  // A socket stops being active for good, at the end of its test at the latest.
  async function keepActing(player) {
    while (crowd.going && player.socket.active) {
      const id = `move ${player.sent++}`;
      const request = { roomId: player.roomId, id, action: { type: 'collect', points: 1 } };
      while (player.socket.active && !player.answers.has(id)) {
        const answer = await player.ask('room:act', request).catch(() => null);
        if (answer?.ok) {
          player.answers.set(id, answer.seq);
          crowd.answered++;
          continue;
        }
        const code = answer?.error.code;
        if (code) crowd.refusals[code] = (crowd.refusals[code] ?? 0) + 1;
        await sleep(20);
      }
    }
  }
  const loops = crowd.players.flatMap((player) =>
    Array.from({ length: IN_FLIGHT }, () => keepActing(player)),
  );

  return Object.assign(crowd, {
    /** Resolves once every player has had another answer. */
    async progress() {
      const before = crowd.players.map(({ answers }) => answers.size);
      const moved = () => crowd.players.every(({ answers }, n) => answers.size > before[n]);
      await expect.poll(moved, { interval: 5, timeout: 60_000 }).toBe(true);
    },
    /** Waits for the last answers, and compares all that the players were told with the file. */
    async finish(file) {
      crowd.going = false;
      await Promise.all(loops);
      await inStore(file, async (store) => {
        for (const player of crowd.players) {
          checkPlayer(player, await store.entries(player.roomId, 0, 1e9));
        }
      });
    },
  });
}

function checkPlayer({ sent, answers, updates }, log) {
  expect(answers.size).toBe(sent);
  const actions = log.filter(({ action }) => action !== null);
  expect(actions.length).toBe(answers.size);
  expect(actions.filter(({ actionId, seq }) => answers.get(JSON.parse(actionId)) !== seq)).toEqual(
    [],
  );
  const wrong = updates.filter(
    ({ seq, at, state }, index) =>
      seq <= updates[index - 1]?.seq ||
      at !== log[seq].at ||
      JSON.stringify(state) !== log[seq].state,
  );
  expect(wrong).toEqual([]);
}
