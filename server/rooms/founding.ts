import { randomBytes, randomUUID } from 'node:crypto';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { Game } from '../../shared/game/game.js';
import type { CreateRequest } from '../../shared/protocol/index.js';
import { check, countSeats, statusOf } from '../../shared/game/referee.js';
import { quoted } from '../../shared/protocol/text.js';
import type { Header, Seats } from '../store/records.js';
import type { JsonWarnings } from './json-warnings.js';
import type { Services } from './services.js';
import { advance, toEntry, type Draft, type Table } from './table.js';

/** All that is chosen about a room before it exists. */
export interface Plan extends Omit<Header, 'id' | 'game' | 'createdAt'> {
  game: Game;
  seats: Seats;
}

export function planRoom({ games, bots }: Services, request: CreateRequest): Plan {
  const game = games.get(request.game);
  if (!game) {
    const offered = [...games.keys()].join(', ');
    throw badRequest(`There is no game ${quoted(request.game)}. This server has ${offered}.`);
  }
  const options = check(
    game.options,
    request.options === undefined ? {} : request.options,
    'options',
  );
  const count = countSeats(game, options);
  const { open = false, listed = !open } = request;
  if (open && count > 1 && !game.turn) {
    throw badRequest(`A room of ${game.id} cannot be open, since the game has no turns.`);
  }

  const seats: Seats = Array.from({ length: open ? 0 : count }, () => null);
  for (const [seat, level] of Object.entries(request.bots ?? {})) {
    if (!bots.plays(game.id)) throw badRequest(`The computer does not play ${game.id}.`);
    if (!Object.keys(seats).includes(seat)) {
      throw badRequest(`bots: this room has no seat ${quoted(seat)}.`);
    }
    seats[Number(seat)] = { name: `Computer (${level})`, bot: level };
  }
  return {
    game,
    seats,
    options: JSON.stringify(options),
    listed,
    open,
    collection: null,
    seekKey: null,
  };
}

export function foundRoom(
  { game, seats, ...chosen }: Plan,
  now: number,
  warnings?: JsonWarnings,
): Table {
  const header: Header = { ...chosen, id: randomUUID(), game: game.id, createdAt: now };
  const draft = setUp(game, header, seats, now);
  const entry = toEntry(game, header.id, 0, draft);
  warnings?.check(game, draft);
  return advance({ game, header }, entry, draft.state);
}

/** Each set-up has a seed of its own, so what a waiting room showed says nothing of the game. */
export function setUp(game: Game, { options }: Header, seats: Seats, now: number): Draft {
  const state = game.setup(JSON.parse(options), { seed: randomBytes(16).toString('hex'), now });
  return {
    at: now,
    status: seats.includes(null) ? 'waiting' : statusOf(game, state),
    state,
    seats,
  };
}

const badRequest = (message: string): ParlourError => new ParlourError('BAD_REQUEST', message);
