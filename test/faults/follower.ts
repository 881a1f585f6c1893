import { deepStrictEqual as same, ok } from 'node:assert';
import { leaksIn } from './caravan.js';
import { afterPatch, asText } from './replay.js';

/** One viewer's copy of a room, from a join on. It throws at a gap, and at another's secret. */
export class Follower {
  /** `see` gets each thing that the viewer is shown, to be compared with the log. */
  constructor(joined, see) {
    this.see = see;
    this.take('room:sync', joined);
  }

  take(event, message) {
    const json = JSON.stringify(message);
    if (event === 'room:sync') Object.assign(this, { seat: message.seat, room: message.room });
    else {
      const { seq } = this.room;
      ok(message.seq === seq + 1, `Update ${message.seq} came after ${seq}.`);
      this.room =
        event === 'room:patch' ? afterPatch(this.room, message) : { ...this.room, ...message };
    }
    const { seat, room } = this;
    const { events, id } = message;
    same(leaksIn(json, seat), [], `Seat ${seat} was told another's secret.`);
    const text = asText({ ...room, events });
    this.see({ roomId: room.id, seq: room.seq, seat, text, withEvents: Boolean(events), id });
  }
}
