/** Whether a replay is on the stage. The lobby loads this, and not the view that sets it. */
export const replaying = { now: false };
