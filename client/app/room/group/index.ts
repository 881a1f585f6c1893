// What the frame has for a room with `minSeats`. It loads only when such a room is opened.
import './group.css';

export { Gathering } from './gathering.js';
export { Latecomer } from './sit-down.js';
export { Table } from './table.js';
