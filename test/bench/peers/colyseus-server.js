import { Room, Server } from '@colyseus/core';
import { ArraySchema, schema, t } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { newGame, play } from './kalah.js';

const Board = schema({ holes: t.array('uint8'), turn: t.uint8() }, 'Board');
const holesOf = ({ pits, stores }) => [...pits[0], stores[0], ...pits[1], stores[1]];

const changed = new Set();
function flushOncePerTurn(room) {
  if (changed.size === 0) {
    setImmediate(() => {
      for (const each of changed) each.broadcastPatch();
      changed.clear();
    });
  }
  changed.add(room);
}
const flush = process.argv.includes('per-turn')
  ? flushOncePerTurn
  : (room) => room.broadcastPatch();

class Kalah extends Room {
  position = newGame();
  players = [];

  onCreate() {
    // Patches go out when a move is made, not on a timer.
    this.patchRate = 2 ** 30;
    this.state = new Board();
    this.state.holes = new ArraySchema(...holesOf(this.position));
    this.state.turn = 0;
    this.onMessage('sow', (client, pit) => {
      const position = play(this.position, this.players.indexOf(client), pit);
      if (!position) return;
      const [before, after] = [holesOf(this.position), holesOf(position)];
      after.forEach((stones, hole) => {
        if (stones !== before[hole]) this.state.holes[hole] = stones;
      });
      this.state.turn = position.turn;
      this.position = position;
      flush(this);
    });
  }

  onJoin(client) {
    if (this.players.length < 2) this.players.push(client);
  }
}

// The same heartbeat as Parlour's; the default pings more often.
const transport = new WebSocketTransport({ pingInterval: 10_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define('kalah', Kalah);
await server.listen(Number(process.env.PORT), '127.0.0.1');
console.log('listening');
