import { WebSocketServer } from 'ws';
import { newGame, play } from './kalah.js';

const rooms = new Map();
const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.env.PORT) });

server.on('connection', (socket, { url }) => {
  if (!rooms.has(url)) rooms.set(url, { position: newGame(), sockets: [] });
  const room = rooms.get(url);
  const seat = room.sockets.push(socket) - 1;
  socket.on('message', (text) => {
    const position = play(room.position, seat, JSON.parse(text).pit);
    if (!position) return;
    room.position = position;
    const update = Buffer.from(JSON.stringify(position));
    for (const viewer of room.sockets) viewer.send(update, { binary: false });
  });
});
server.on('listening', () => console.log('listening'));
