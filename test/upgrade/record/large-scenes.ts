import { get } from '../answers.js';
import { player } from '../player.js';

const OPTIONS = { legs: 1000, legMs: 3_600_000, crates: 40 };

/** Leaves a running room of each game, with a large state. Gives the history of each. */
export async function playLargeScenes(url, games) {
  const [ann, bo] = [player(url, 'Ann'), player(url, 'Bo')];
  const rooms = [];
  for (const game of games) {
    const { id: roomId } = (await ann.must('room:create', { game, options: OPTIONS })).room;
    await ann.sit(roomId);
    await bo.sit(roomId);
    const act = (someone, type, id) =>
      someone.must('room:act', { roomId, id, action: { type, tag: id } });
    for (let n = 0; n < 3; n++) {
      await act(ann, 'pass', `old ${n}`);
      await bo.sit(roomId, `Bo ${n}`);
      await act(bo, 'pass', `old ${n}`);
    }
    const { updates } = await get(`${url}/api/rooms/${roomId}/updates`);
    rooms.push({ roomId, game, updates });
  }
  for (const someone of [ann, bo]) someone.close();
  return { rooms };
}
