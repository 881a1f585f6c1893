import { useLayoutEffect, useReducer } from 'preact/hooks';
import { Emitter } from '../../sdk/emitter.js';

interface Changing {
  onChange(listener: () => void): () => void;
}

/** Draws the component again whenever a room, a client or a store changes. */
export function useChanges(source: Changing): void {
  const [, redraw] = useReducer<number, null>((count) => count + 1, 0);
  useLayoutEffect(() => source.onChange(() => redraw(null)), [source]);
}

/** A value that the whole page shares. */
export class Store<Value> {
  readonly #changes = new Emitter();
  #value: Value;

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    this.#changes.emit();
  }

  onChange(listener: () => void): () => void {
    return this.#changes.on(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  useChanges(store);
  return store.value;
}

const memory = new Map<string, Store<string>>();

/** Text that this browser remembers. Where storage is forbidden, it lasts as long as the page. */
export function remembered(name: string, fallback = ''): Store<string> {
  const store = memory.get(name) ?? recall(`parlour.${name}`, fallback);
  memory.set(name, store);
  return store;
}

function recall(key: string, fallback: string): Store<string> {
  const store = new Store(fallback);
  try {
    store.value = localStorage.getItem(key) ?? fallback;
    localStorage.setItem(key, store.value);
  } catch {
    return store;
  }
  // What another tab wrote is not written back, since that tab may have gone on to a newer value.
  let stored = store.value;
  store.onChange(() => {
    if (store.value !== stored) localStorage.setItem(key, (stored = store.value));
  });
  addEventListener('storage', (event) => {
    if (event.key === key && event.newValue !== null) store.value = stored = event.newValue;
  });
  return store;
}
