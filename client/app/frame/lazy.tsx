import { h, type ComponentType, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';

interface LazyProps<Props> {
  /** Called once. */
  load: () => Promise<ComponentType<Props>>;
  props: Props;
  /** For an extra that the page can do without: nothing is shown in its place. */
  quiet?: boolean;
}

/** Draws a component that is downloaded when first needed, and keeps its failure to itself. */
export function Lazy<Props extends object>({ load, props, quiet }: LazyProps<Props>): VNode | null {
  const [loaded, setLoaded] = useState<ComponentType<Props> | null>(null);
  const [failed, setFailed] = useState(false);
  useErrorBoundary((error) => {
    reportError(error);
    setFailed(true);
  });
  useLayoutEffect(() => {
    load().then(
      (component) => setLoaded(() => component),
      () => setFailed(true),
    );
  }, []);

  if (quiet && (failed || !loaded)) return null;
  if (failed) {
    return (
      <div class="row" role="alert">
        This part of the page could not be shown. Your games are safe.
        <button type="button" class="button" onClick={() => location.reload()}>
          Reload
        </button>
      </div>
    );
  }
  return loaded ? <>{h(loaded, props)}</> : <p class="loading muted">Loading…</p>;
}
