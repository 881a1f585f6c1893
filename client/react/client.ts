import { useInsertionEffect, useRef } from 'react';
import { connect, type Client, type ConnectOptions } from '../sdk/index.js';
import { useResource } from './resource.js';

/**
 * Connects for as long as the component is on the page. It gives `null` on a server and in the first
 * render, and then a new copy of the client after each of its changes. The `url` may be a path.
 */
export function useClient(url: string | URL, options: ConnectOptions = {}): Client | null {
  const { token, credential, cookies } = options;
  // A function that is written inline is another one in each render, and no cause to connect again.
  const latest = useRef(credential);
  useInsertionEffect(() => void (latest.current = credential));
  const askLatest = (): ReturnType<Extract<typeof credential, () => unknown>> =>
    typeof latest.current === 'function' ? latest.current() : latest.current;
  const asks = typeof credential === 'function';

  function open(show: (client: Client) => void): () => void {
    const address = typeof url === 'string' && url.startsWith('/') ? location.origin + url : url;
    const client = connect(address, { ...options, credential: asks ? askLatest : credential });
    const stop = client.onChange(() => show({ ...client }));
    show({ ...client });
    return () => {
      stop();
      // The rooms that go with it get to say so first.
      setTimeout(client.close);
    };
  }

  return useResource(open, [String(url), token, asks || credential, cookies]);
}
