import { randomUUID } from 'node:crypto';
import { connectLean } from './parlour-wire.js';

/** Like the SDK's: 16 random hex digits. */
const actionId = () => randomUUID().replaceAll('-', '').slice(0, 16);

export function openRoom(url, { id: game, options }) {
  const members = [];
  let roomId;
  /** The updates up to this one are of people sitting down, and not of moves. */
  let seatedAt = 0;

  async function enter({ ask, seat, name }) {
    roomId ??= (await ask('room:create', { game, options })).room.id;
    const as = seat === null ? 'spectator' : 'player';
    // A version without patches ignores the wish, and sends whole states.
    const { room } = await ask('room:join', { roomId, as, name, patches: true });
    seatedAt = room.seq;
  }

  return {
    async join(seat, onUpdate, name) {
      const { tell, ask, close } = await connectLean(url, (seq) => seq > seatedAt && onUpdate());
      members.push({ ask, seat, name });
      await enter({ ask, seat, name });
      let unanswered;
      return {
        sow: (pit) => tell('room:act', { roomId, id: actionId(), action: { type: 'sow', pit } }),
        /** Resolves with the answer. As in the SDK, it follows an action that has none yet. */
        async act(action) {
          const [id, follows] = [actionId(), unanswered];
          unanswered = id;
          await ask('room:act', { roomId, id, action, follows });
          if (unanswered === id) unanswered = undefined;
        },
        close,
      };
    },
    /** Unlike the peers, Parlour keeps every game, so the next one needs a room of its own. */
    async newGame() {
      await Promise.all(members.map(({ ask }) => ask('room:leave', { roomId })));
      roomId = undefined;
      for (const member of members.slice(0, 2)) await enter(member);
      await Promise.all(members.slice(2).map(enter));
    },
  };
}
