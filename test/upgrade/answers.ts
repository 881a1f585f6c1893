import { NAMES, player } from './player.js';

export async function get(url, init) {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url} gave ${response.status}: ${await response.text()}`);
  return response.json();
}

/** All that a server tells of these rooms, whose `ids` are by name. */
export async function readAnswers(url, ids) {
  const answers = { rooms: {}, histories: {}, mine: {} };
  for (const [name, id] of Object.entries(ids)) {
    answers.rooms[name] = (await get(`${url}/api/rooms/${id}`)).room;
    answers.histories[name] = (await get(`${url}/api/rooms/${id}/updates`)).updates;
  }
  for (const name of NAMES) {
    const { must, close } = player(url, name);
    answers.mine[name] = (await must('room:mine', {}).finally(close)).rooms;
  }
  answers.listed = (await get(`${url}/api/rooms`)).rooms;
  answers.finished = (await get(`${url}/api/rooms?status=finished`)).rooms;
  answers.boards = await get(`${url}/api/boards`);
  return answers;
}
