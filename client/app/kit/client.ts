import { tidyName } from '../../../shared/protocol/names.js';
import { connect, type Client } from '../../sdk/index.js';
import { remembered } from './store.js';

/** Where this Parlour is, with any path prefix. */
export const root = new URL('./', document.baseURI);

// The served base is relative, and would otherwise move with each navigation.
document.querySelector('base')?.setAttribute('href', root.href);

export const client = connect(root);

/** A further connection, which leaves this browser's own token as it is. */
export function connectAs(token: string): Client {
  return connect(root, { token, storage: { getItem: () => null, setItem: () => undefined } });
}

const MOODS = ['Merry', 'Quiet', 'Bold', 'Clever', 'Lucky', 'Nimble', 'Dapper', 'Gentle', 'Sly'];
const ANIMALS = ['Otter', 'Heron', 'Badger', 'Fox', 'Wren', 'Hare', 'Owl', 'Newt', 'Lynx', 'Mole'];

const anyOf = (words: string[]): string => words[Math.floor(Math.random() * words.length)] ?? '';

/** Nobody has to choose a name before playing. */
export const playerName = remembered('name');
if (!tidyName(playerName.value)) playerName.value = `${anyOf(MOODS)} ${anyOf(ANIMALS)}`;
