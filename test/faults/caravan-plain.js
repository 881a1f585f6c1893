export { plain as default } from './caravan.js';
