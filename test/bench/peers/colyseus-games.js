import { ArraySchema, schema, StateView, t } from '@colyseus/schema';
import { flush, PromptRoom } from './colyseus-room.js';
import { newGame, play } from './kalah.js';
import { movers, newThings, nextPlace, sees } from './world.js';

const Board = schema({ holes: t.array('uint8'), turn: t.uint8() }, 'Board');
const holesOf = ({ pits, stores }) => [...pits[0], stores[0], ...pits[1], stores[1]];

class Kalah extends PromptRoom {
  position = newGame();
  players = [];

  onCreate() {
    super.onCreate();
    this.state = new Board();
    this.state.holes = new ArraySchema(...holesOf(this.position));
    this.state.turn = 0;
    this.onMessage('sow', (client, pit) => {
      const position = play(this.position, this.players.indexOf(client), pit);
      if (!position) return;
      const [before, after] = [holesOf(this.position), holesOf(position)];
      after.forEach((stones, hole) => {
        if (stones !== before[hole]) this.state.holes[hole] = stones;
      });
      this.state.turn = position.turn;
      this.position = position;
      flush(this);
    });
  }

  onJoin(client) {
    if (this.players.length < 2) this.players.push(client);
  }
}

const Thing = schema(
  {
    id: t.uint16(),
    kind: t.string(),
    x: t.float32(),
    y: t.float32(),
    hp: t.uint8(),
    team: t.uint8(),
  },
  'Thing',
);
const Things = schema({ step: t.uint32(), things: t.map(Thing) }, 'Things');
const HiddenThings = schema({ step: t.uint32(), things: t.map(Thing).view() }, 'HiddenThings');

class World extends PromptRoom {
  State = Things;

  onCreate({ things: count }) {
    super.onCreate();
    this.state = new this.State({ step: 0 });
    this.things = newThings(count).map((thing) => new Thing(thing));
    for (const thing of this.things) this.state.things.set(String(thing.id), thing);
    this.onMessage('act', () => {
      for (const id of movers(this.state.step++, count)) this.move(this.things[id]);
      flush(this);
    });
  }

  move(thing) {
    Object.assign(thing, nextPlace(thing));
  }
}

class Fog extends World {
  State = HiddenThings;

  onJoin(client) {
    const seat = this.clients.indexOf(client);
    client.view = new StateView();
    for (const thing of this.things) if (sees(seat, thing)) client.view.add(thing);
  }

  move(thing) {
    const before = { x: thing.x };
    super.move(thing);
    this.clients.forEach(({ view }, seat) => {
      const seen = sees(seat, thing);
      if (seen !== sees(seat, before)) view[seen ? 'add' : 'remove'](thing);
    });
  }
}

const Stroke = schema({ colour: t.string(), points: t.array('uint16') }, 'Stroke');
const Picture = schema({ strokes: t.array(Stroke) }, 'Picture');

class Drawing extends PromptRoom {
  onCreate() {
    super.onCreate();
    this.state = new Picture();
    this.onMessage('act', (_client, { stroke }) => {
      this.state.strokes.push(new Stroke(stroke));
      flush(this);
    });
  }
}

const Seats = schema({ names: t.array('string') }, 'Seats');

/** A Parlour room tells everyone who sits where, so this one does too. */
class Crowd extends PromptRoom {
  onCreate() {
    super.onCreate();
    this.state = new Seats();
  }

  onJoin(_client, { name }) {
    this.state.names.push(name);
    flush(this);
  }
}

export const GAMES = { kalah: Kalah, world: World, fog: Fog, drawing: Drawing, crowd: Crowd };
