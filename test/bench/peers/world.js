// A large state of which little changes in a step. Every server plays it with these rules.

const WIDTH = 1000;
const MOVING = 10;
const KINDS = ['crate', 'robot', 'torch', 'stone'];

/** Each takes 64 bytes as JSON. */
export const newThings = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    kind: KINDS[id % KINDS.length],
    x: ((id * 613) % WIDTH) + 0.5,
    y: ((id * 271) % WIDTH) + 0.5,
    hp: 100,
    team: id % 8,
  }));

/** The ids of the things that move in a step, scattered over the world. */
export const movers = (step, count) =>
  Array.from({ length: MOVING }, (_, n) => ((step * MOVING + n) * 37) % count);

export const nextPlace = ({ x, y }) => ({ x: (x + 7) % WIDTH, y: (y + 3) % WIDTH });

/** In fog, each of 8 seats sees another half of the map, which things walk into and out of. */
export const sees = (seat, { x }) => (x + (seat * WIDTH) / 8) % WIDTH < WIDTH / 2;
