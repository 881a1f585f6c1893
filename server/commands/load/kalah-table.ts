import type { Client, LiveRoom } from '../../../client/sdk/index.js';
import type { Kalah } from '../../../shared/games/kalah/game.js';
import type { Table } from './drive.js';
import { longGame, type ScriptedMove } from './long-games.js';

/** Plays one unlisted Kalah game after another. The first two clients sit, and the rest watch. */
export class KalahTable implements Table {
  #handles: LiveRoom<Kalah>[] = [];
  #script: ScriptedMove[] = [];

  constructor(
    private readonly clients: Client[],
    private gameNumber: number,
  ) {}

  async newGame(): Promise<void> {
    await Promise.all(this.#handles.splice(0).map((handle) => handle.leave()));
    let roomId: string | undefined;
    for (const [index, client] of this.clients.entries()) {
      roomId ??= (await client.create({ game: 'kalah', listed: false })).id;
      this.#handles.push(
        await client.join<Kalah>(roomId, { as: index < 2 ? 'player' : 'spectator' }),
      );
    }
    this.#script = [...longGame(this.gameNumber++)];
  }

  async move(): Promise<number> {
    const next = this.#script.shift();
    const mover = next && this.#handles[next.seat];
    const opponent = next && this.#handles[1 - next.seat];
    if (!next || !mover || !opponent) return this.newGame().then(() => this.move());

    const sentAt = performance.now();
    const before = Math.max(mover.seq, opponent.seq);
    const seen = new Promise<number>((resolve, reject) => {
      const stop = opponent.onChange(() => {
        if (opponent.ended) reject(opponent.ended);
        else if (opponent.seq > before) resolve(performance.now() - sentAt);
        else return;
        stop();
      });
    });
    const [delayMs] = await Promise.all([seen, mover.act({ type: 'sow', pit: next.pit })]);
    return delayMs;
  }
}
