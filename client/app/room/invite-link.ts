import type { ServerInfo } from '../../../shared/protocol/index.js';

export interface InviteLink {
  url: string;
  reach: 'this computer' | 'this network' | 'as far as the server';
}

const isLoopback = ({ hostname }: URL): boolean =>
  /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** The link to `path` that the most people can open. */
export function inviteLink(
  path: string,
  root: URL,
  { publicUrl, networkUrl }: Pick<ServerInfo, 'publicUrl' | 'networkUrl'>,
): InviteLink {
  const viaNetwork = !publicUrl && isLoopback(root) ? networkUrl : null;
  const base = publicUrl ?? viaNetwork ?? root.href;
  const url = new URL(path, base.replace(/\/?$/, '/'));
  if (isLoopback(url)) return { url: url.href, reach: 'this computer' };
  return { url: url.href, reach: viaNetwork ? 'this network' : 'as far as the server' };
}

export interface Invitation extends InviteLink {
  code?: string;
  /** Where to enter the code, as one would type it. */
  address: string;
}

export const asTyped = (url: string): string => url.replace(/^https?:\/\/|\/$/g, '');

/** Two groups of three are easier to read out, and to copy from a wall. */
export const spaced = (code: string): string => `${code.slice(0, 3)} ${code.slice(3)}`;
