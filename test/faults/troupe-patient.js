export { patient as default } from './troupe.js';
