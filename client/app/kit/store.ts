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

/** Text that this browser remembers. Where storage is forbidden, it lasts as long as the page. */
export function remembered(name: string, fallback = ''): Store<string> {
  const key = `parlour.${name}`;
  const store = new Store(fallback);
  try {
    store.value = localStorage.getItem(key) ?? fallback;
    localStorage.setItem(key, store.value);
    store.onChange(() => localStorage.setItem(key, store.value));
  } catch {
    return store;
  }
  addEventListener('storage', (event) => {
    if (event.key === key && event.newValue !== null) store.value = event.newValue;
  });
  return store;
}
