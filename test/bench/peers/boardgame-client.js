import { randomUUID } from 'node:crypto';
import boardgame from 'boardgame.io/dist/cjs/client.js';
import multiplayer from 'boardgame.io/dist/cjs/multiplayer.js';
import { game } from './boardgame-game.js';

export function openRoom(server) {
  const matchID = randomUUID();
  return {
    async join(seat, onUpdate) {
      const socketOpts = { transports: ['websocket'], forceNew: true, reconnection: false };
      const client = boardgame.Client({
        game,
        matchID,
        playerID: seat === null ? undefined : String(seat),
        multiplayer: multiplayer.SocketIO({ server, socketOpts }),
        debug: false,
      });
      let seen;
      await new Promise((resolve) => {
        client.subscribe((state) => {
          if (!state || state._stateID === seen) return;
          if (seen === undefined) resolve();
          else onUpdate(state);
          seen = state._stateID;
        });
        client.start();
      });
      return { sow: (pit) => client.moves.sow(pit), close: () => client.stop() };
    },
  };
}
