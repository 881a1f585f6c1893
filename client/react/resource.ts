import { useMemo, useSyncExternalStore, type DependencyList } from 'react';

/** Opens something, shows each of its values, and gives a function that closes it. */
type Open<Value> = (show: (value: Value) => void) => () => void;

/**
 * Keeps something open while the component is on the page, and opens another when `deps` change.
 * It gives `null` until that one shows a value, and so on a server and while hydrating.
 */
export function useResource<Value>(open: Open<Value> | null, deps: DependencyList): Value | null {
  const { subscribe, read } = useMemo(() => resource(open), deps);
  return useSyncExternalStore(subscribe, read, () => null);
}

interface Resource<Value> {
  subscribe: (listener: () => void) => () => void;
  read: () => Value | null;
}

function resource<Value>(open: Open<Value> | null): Resource<Value> {
  let value: Value | null = null;
  let listener: (() => void) | undefined;
  let close: (() => void) | undefined;

  function show(next: Value): void {
    value = next;
    listener?.();
  }

  function closeIfUnused(): void {
    if (listener) return;
    close?.();
    close = undefined;
    value = null;
  }

  return {
    read: () => value,
    subscribe(onChange) {
      listener = onChange;
      close ??= open?.(show);
      return () => {
        listener = undefined;
        // Strict mode subscribes again in the same breath.
        queueMicrotask(closeIfUnused);
      };
    },
  };
}
