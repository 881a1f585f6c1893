export { ParlourError } from '../../shared/protocol/errors.js';
export { connect, type Client, type ConnectOptions } from './client.js';
export type { LiveRoom } from './live-room.js';
export type { Mount } from './mount.js';
export type { Predict } from './predictor.js';
