import { IncomingMessage, type Server } from 'node:http';
import { Server as TlsServer } from 'node:tls';
import { Duplex } from 'node:stream';

type OnUpgrade = (request: IncomingMessage, tcp: Duplex, head: Buffer) => void;

/**
 * Takes the upgrades under a path, and leaves all others as they were. A listener would not do: the
 * site's own WebSocket library would hear these too, and close them as none of its routes.
 */
export function claimUpgrades(server: Server, path: string, onUpgrade: OnUpgrade): void {
  const emit = server.emit.bind(server);
  server.emit = (event: string, ...args: unknown[]): boolean => {
    const [request, tcp, head] = args;
    const ours =
      event === 'upgrade' && request instanceof IncomingMessage && request.url?.startsWith(path);
    if (!ours || !(tcp instanceof Duplex) || !Buffer.isBuffer(head)) return emit(event, ...args);
    onUpgrade(request, tcp, head);
    return true;
  };
  // Node tells upgrades from other requests only while something listens for them.
  server.off('upgrade', serveAsRequest).on('upgrade', serveAsRequest);
}

/**
 * Does what Node does where nothing listens for upgrades, as for the `h2c` that Java's client offers
 * with every request. Node has let go of the connection by now, so it gets it anew.
 */
function serveAsRequest(this: Server, request: IncomingMessage, tcp: Duplex, head: Buffer): void {
  if (this.listenerCount('upgrade') > 1) return;
  const { method = '', url = '', httpVersion, headersDistinct } = request;
  const fields = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    name === 'upgrade' ? [] : values.map((value) => `${name}: ${value}\r\n`),
  );
  const text = `${method} ${url} HTTP/${httpVersion}\r\n${fields.join('')}\r\n`;
  tcp.unshift(Buffer.concat([Buffer.from(text, 'latin1'), head]));
  this.emit(this instanceof TlsServer ? 'secureConnection' : 'connection', tcp);
}
