/** Starts a task `count` times at once, and gives all the results. */
export const times = (count, task) => Promise.all(Array.from({ length: count }, (_, n) => task(n)));
