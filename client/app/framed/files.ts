import type { Predict } from '../../sdk/index.js';
import type { MountContext } from '../../sdk/mount.js';
import { toPredictor } from '../../sdk/predictor.js';
import { root } from '../kit/client.js';
import { infoOf } from '../kit/server-info.js';

/** What a view's `index.js` exports, as far as it can be checked. */
export interface ViewModule {
  mount: (element: HTMLElement, room: unknown, context: MountContext) => unknown;
  predict?: Predict;
}

export const folderOf = (game: string): URL => new URL(`games/${game}/`, root);

/** The fingerprint of each view that this page has imported. */
const imported = new Map<string, string | undefined>();

/** A browser keeps a module, or its failure, for the life of the page. Only a reload replaces it. */
export const isOutdated = (game: string): boolean =>
  imported.has(game) && imported.get(game) !== infoOf(game)?.page?.fingerprint;

const hasMount = (exported: unknown): exported is ViewModule =>
  typeof exported === 'object' &&
  exported !== null &&
  'mount' in exported &&
  typeof exported.mount === 'function';

export async function importView(game: string): Promise<ViewModule> {
  if (!imported.has(game)) imported.set(game, infoOf(game)?.page?.fingerprint);
  const exported: unknown = await import(/* @vite-ignore */ `${folderOf(game).href}index.js`);
  if (!hasMount(exported)) throw new Error('Its index.js exports no function "mount".');
  // This throws what is wrong with it, which the frame's own use of it would keep quiet about.
  if (exported.predict !== undefined) toPredictor(exported.predict);
  return exported;
}

/** Resolves once the view's styles hold, if it has any. They go when `until` aborts. */
export async function applyStyles(game: string, until: AbortSignal): Promise<void> {
  if (!infoOf(game)?.page?.css) return;
  const link = document.createElement('link');
  link.rel = 'stylesheet';
  link.href = `${folderOf(game).href}index.css`;
  until.addEventListener('abort', () => link.remove());
  await new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(new Error('Its index.css could not be fetched.'));
    document.head.append(link);
  });
}
