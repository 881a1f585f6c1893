import { expect, test } from 'vitest';
import { inviteLink } from '../../../client/app/room/invite-link.js';

const linkFrom = (root, info = {}) =>
  inviteLink('rooms/r', new URL(root), { publicUrl: null, networkUrl: null, ...info });

test.each(['localhost', 'app.localhost', '127.0.0.1', '127.8.0.2', '0.0.0.0', '[::1]'])(
  'a link to %s is known to reach only this computer',
  (host) => {
    expect(linkFrom(`http://${host}:8080/`).reach).toBe('this computer');
  },
);

test('a page on this computer invites by the network address', () => {
  expect(linkFrom('http://localhost:8080/', { networkUrl: 'http://192.168.1.5:8080' })).toEqual({
    url: 'http://192.168.1.5:8080/rooms/r',
    reach: 'this network',
  });
});

test('any other page invites by its own address', () => {
  expect(linkFrom('https://localhost.example/a/', { networkUrl: 'http://10.0.0.2' })).toEqual({
    url: 'https://localhost.example/a/rooms/r',
    reach: 'as far as the server',
  });
});

test.each(['https://games.example/play', 'https://games.example/play/'])(
  'the public URL %s comes first, and keeps its prefix',
  (publicUrl) => {
    const { url } = linkFrom('http://localhost/', { publicUrl, networkUrl: 'http://10.0.0.2' });
    expect(url).toBe('https://games.example/play/rooms/r');
  },
);
