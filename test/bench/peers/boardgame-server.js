import boardgame from 'boardgame.io/dist/cjs/server.js';
import { game } from './boardgame-game.js';

const server = boardgame.Server({ games: [game], origins: [] });
// `run` takes only a port, and would listen on every address.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, '127.0.0.1', ready);
await server.run(Number(process.env.PORT));
console.log('listening');
