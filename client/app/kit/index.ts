// What a game's folder may use. The CSS tokens and classes are in ../styles.
export { client } from './client.js';
export { useCountdown } from './countdown.js';
export { Check, Choice, Slider } from './fields.js';
export { Icon } from './icon.js';
export { showInvite } from './invite.js';
export { characterKeys, isShortcut } from './keys.js';
export { prefersReducedMotion } from './motion.js';
export { Link, navigate, roomPath } from './navigation.js';
export { announce, showError, useTabStatus } from './notices.js';
export { useOption, valuesIn } from './options.js';
export { Rematch } from './rematch.js';
export { useRoomLog } from './room-log.js';
export { chime, playSound, type Tone } from './sound.js';
export { StartPanel, type WayToStart } from './start-panel.js';
export { quickMatch, startRoom } from './start.js';
export { remembered, useChanges, useStore } from './store.js';
export { Stepper } from './stepper.js';
export { TaskButton } from './task-button.js';
