import { drawing, seats } from './bytes.js';
import { idle, memory } from './idle.js';
import { latency, moves, rooms, spectators } from './kalah.js';
import { history } from './history.js';
import { lobby } from './lobby.js';
import { flood, signals } from './signals.js';
import { slowDisk } from './slow-disk.js';
import { largeWorld, views, world } from './world.js';

/** Each takes the servers' names, and gives rows of the table: a label, and samples by server. */
export const WORKLOADS = {
  moves,
  spectators,
  memory,
  latency,
  rooms,
  history,
  world,
  'large-world': largeWorld,
  views,
  'slow-disk': slowDisk,
  drawing,
  seats,
  lobby,
  idle,
  signals,
  flood,
};
