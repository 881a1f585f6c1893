import { ParlourError } from '../../../shared/protocol/errors.js';
import { Visit } from './visit.js';

const PATIENCE_MS = 1200;
const NO_SEAT = ['ROOM_FULL', 'FORBIDDEN'];

const isFinal = (answer) => answer && !['UNAVAILABLE', 'RATE_LIMITED'].includes(answer.code);

/** A client that resends, and moves to another server, until it has an answer. */
export class Person {
  visit = null;

  constructor(world, owner) {
    Object.assign(this, { world, owner });
  }

  /** The answer, or the refusal. */
  async ask(name, request) {
    for (;;) {
      const [answer] = await this.#try(name, [request]);
      if (isFinal(answer)) return answer;
    }
  }

  /** Sends actions at once, each following the one before, until all are stored or one is refused. */
  async actInOrder(moves) {
    const { world } = this;
    world.bursts.push({ roomId: moves[0].roomId, ids: moves.map(({ id }) => id) });
    for (let left = moves; left.length > 0;) {
      const burst = left.map((move, n) => ({ ...move, follows: left[n - 1]?.id }));
      const twice = world.fault('action twice in a burst', 20) ? [world.pick(burst)] : [];
      const answers = (await this.#try('act', [...burst, ...twice])).slice(0, left.length);
      const first = answers.findIndex((answer) => !answer || answer.code);
      if (first < 0 || isFinal(answers[first])) return;
      left = left.slice(first);
    }
  }

  /** Keeps up with a room, joining again if need be, and does `step` until it is `done`. */
  async stay(roomId, as, done, step = () => undefined) {
    for (;;) {
      const view = this.visit?.connected && this.visit.view(roomId);
      if (view && done(view)) return view;
      if (view) step(view);
      else if (NO_SEAT.includes((await this.ask('join', { roomId, as })).code)) as = 'spectator';
      await this.world.clock.sleep(this.world.dice.roll(20, 300));
    }
  }

  /** Each request's answer, or `null` if none came in time. */
  async #try(name, requests) {
    const { world } = this;
    if (!this.visit?.connected || world.fault('reconnect', 3)) this.#reconnect();
    const { visit } = this;
    const calls = requests.map((request) => {
      const call = { request };
      call.answer = new Promise((resolve) => (call.resolve = resolve));
      world.clock.after(PATIENCE_MS, () => call.resolve(null));
      return call;
    });
    world.transmit('request', () =>
      visit.server.time.soon(() => {
        for (const call of calls) {
          if (calls.length === 1 || !world.fault('gap in a burst', 5))
            void this.#serve(visit, name, call);
        }
      }),
    );
    const answers = await Promise.all(calls.map(({ answer }) => answer));
    if (!answers.every(isFinal)) await world.clock.sleep(world.dice.roll(10, 200));
    return answers;
  }

  #reconnect() {
    const { world, visit: old } = this;
    // The server notices only later that the old connection has gone.
    if (old) old.server.time.after(world.dice.roll(0, 2000), () => old.close());
    this.visit = new Visit(world, world.pick(world.servers), this.owner, world.dice.chance(60));
  }

  async #serve(visit, name, { request, resolve }) {
    const { world } = this;
    const answer = await visit.server[name](visit, request).then(
      (value) => ({ value }),
      (error) => {
        if (error instanceof ParlourError) return { code: error.code };
        world.problems.push(error);
        return { code: 'INTERNAL' };
      },
    );
    world.transmit('answer', () => resolve(answer));
  }
}
