import { ignore } from '../../sdk/abort.js';
import { ParlourError, type LiveRoom } from '../../sdk/index.js';
import type { MountContext } from '../../sdk/mount.js';
import { messageOf, showError } from '../kit/notices.js';
import { folderOf, type ViewModule } from './files.js';
import { overlay } from './overlay.js';

type Report = (error: unknown) => void;

let lastAction: Promise<unknown> = Promise.resolve();

/** A reload before this would drop a move that was made while the server was away. */
export const actionsAnswered = (): Promise<unknown> => lastAction;

/** Shows a view in `parent` until the returned function is called. What it throws is reported. */
export function mountView(
  { mount }: ViewModule,
  parent: HTMLElement,
  room: LiveRoom,
  context: MountContext,
  report: Report,
): () => void {
  const life = new AbortController();
  // Each mount has an element of its own, since React takes only one root for each.
  const element = parent.appendChild(document.createElement('div'));
  const reportAlive: Report = (error) => {
    if (life.signal.aborted) console.error(error);
    else report(error);
  };
  catchStrays(folderOf(room.snapshot.game), life.signal, reportAlive);

  async function begin(): Promise<void> {
    const given = mount(element, lend(room, life.signal, reportAlive), context);
    const cleanUp: unknown = given instanceof Promise ? await given : given;
    if (!isCallable(cleanUp)) return;
    if (life.signal.aborted) await end(cleanUp);
    else life.signal.addEventListener('abort', () => void end(cleanUp));
  }

  const unmount = (): void => {
    life.abort();
    element.remove();
  };
  begin().catch((error: unknown) => {
    reportAlive(error);
    unmount();
  });
  return unmount;
}

const isCallable = (value: unknown): value is () => unknown => typeof value === 'function';

/** The view's place may be gone by now, so a failure is told in a toast. */
async function end(cleanUp: () => unknown): Promise<void> {
  try {
    await cleanUp();
  } catch (error) {
    console.error(error);
    showError(`The game’s view failed to clean up: ${messageOf(error)}`);
  }
}

/** The room with listeners that end with the view, and whose errors are reported. */
function lend(room: LiveRoom, life: AbortSignal, report: Report): LiveRoom {
  const guarded =
    <Args extends unknown[]>(listen: (listener: (...args: Args) => void) => () => void) =>
    (listener: (...args: Args) => void): (() => void) => {
      const stop = listen((...args) => {
        try {
          listener(...args);
        } catch (error) {
          report(error);
        }
      });
      if (life.aborted) stop();
      else life.addEventListener('abort', stop);
      return () => {
        life.removeEventListener('abort', stop);
        stop();
      };
    };
  return overlay(room, {
    async act(action, options) {
      const sent = room.act(action, options);
      lastAction = Promise.allSettled([lastAction, sent]).then(ignore);
      return sent;
    },
    onChange: guarded(room.onChange),
    onUpdate: guarded(room.onUpdate),
    onSignal: guarded(room.onSignal),
  });
}

/**
 * What the view leaves uncaught, as in a click's handler or in React's rendering. A refusal is
 * for the player to read. Any other error is the view's if it came from the view's folder.
 */
function catchStrays({ href }: URL, signal: AbortSignal, report: Report): void {
  function onStray(event: Event, error: unknown, file = ''): void {
    const trace = `${file} ${error instanceof Error ? (error.stack ?? '') : ''}`;
    if (error instanceof ParlourError) showError(error);
    else if (trace.includes(href)) report(error);
    else return;
    event.preventDefault();
  }
  addEventListener('error', (event) => onStray(event, event.error, event.filename), { signal });
  addEventListener('unhandledrejection', (event) => onStray(event, event.reason), { signal });
}
