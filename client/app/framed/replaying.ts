import { Store } from '../kit/store.js';

/** Whether the open room shows its replay. */
export const replaying = new Store(false);
