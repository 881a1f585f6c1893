export { mutating as default } from './caravan.js';
