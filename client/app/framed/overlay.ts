import type { LiveRoom } from '../../sdk/index.js';

/** A room that has these members in place of its own, and follows `room` in all others. */
export function overlay(room: LiveRoom, members: Partial<LiveRoom>): LiveRoom {
  return new Proxy(room, {
    get: (_room, name): unknown => Reflect.get(Object.hasOwn(members, name) ? members : room, name),
  });
}
