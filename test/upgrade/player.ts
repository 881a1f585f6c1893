import { io } from 'socket.io-client';

export const NAMES = ['Ann', 'Bo', 'Cy'];

/** A stock client whose token follows from its name. A refusal rejects. */
export function player(url, name) {
  const socket = io(url, {
    auth: { token: `the-token-of-${name}-in-the-fixtures` },
    transports: ['websocket'],
    forceNew: true,
  });
  async function must(event, payload) {
    const answer = await socket.emitWithAck(event, payload);
    if (!answer.ok) throw new Error(`${event}: ${answer.error.code} ${answer.error.message}`);
    return answer;
  }
  return {
    must,
    sit: (roomId, as = name) => must('room:join', { roomId, as: 'player', name: as }),
    rematch: (roomId) => must('room:rematch', { roomId }),
    close: () => void socket.disconnect(),
  };
}
