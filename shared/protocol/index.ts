// The protocol without its schemas, so that a page can import it and not load zod.
export type * from './events.js';
export type * from './http.js';
export * from './limits.js';
export type * from './requests.js';
export type * from './room.js';
