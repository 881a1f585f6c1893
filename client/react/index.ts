export { useClient } from './client.js';
export { useCountdown } from './countdown.js';
export { useEvents } from './events.js';
export { useRoom } from './room.js';
export { useJoin, useMatch, type Visit } from './visit.js';
