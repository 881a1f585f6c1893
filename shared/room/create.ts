import { nameless, type Game } from '../game/game.js';
import { check, countSeats, statusOf, type Step } from '../game/referee.js';
import { ParlourError } from '../protocol/errors.js';
import { fitName } from '../protocol/names.js';
import type { CreateRequest } from '../protocol/requests.js';
import { quoted } from '../protocol/text.js';
import type { Circumstances, Decision } from './commands.js';
import type { Metadata, Seats } from './document.js';
import type { Header, Snapshot } from './log.js';
import { ANONYMOUS, ownerOfUser, withMember } from './people.js';
import { write } from './write.js';

/** All that is chosen about a room before it exists. */
export interface Plan extends Omit<Header, 'id' | 'game' | 'createdAt'> {
  game: Game;
  metadata: Metadata;
}

/** What belongs to one room alone, and so passes to no rematch. */
export const UNMARKED = { seekKey: null, key: null, data: null };

/** Checks what someone asks for. */
export function planRoom(
  game: Game,
  request: Omit<CreateRequest, 'game'>,
  maker = ANONYMOUS,
): Plan {
  const { options: asked = {}, open = false, listed = !open, bots = {} } = request;
  const options = check(game.options, asked, 'options');
  const count = countSeats(game, options);
  if (open && count > 1 && !game.turn) {
    const message = `A room of ${game.id} cannot be open, since the game has no turns.`;
    throw new ParlourError('BAD_REQUEST', message);
  }

  const seats: Seats = Array.from({ length: open ? 0 : count }, () => null);
  for (const [seat, level] of Object.entries(bots)) {
    if (!Object.keys(seats).includes(seat)) {
      throw new ParlourError('BAD_REQUEST', `bots: this room has no seat ${quoted(seat)}.`);
    }
    seats[Number(seat)] = { name: `Computer (${level})`, bot: level };
  }
  return {
    game,
    metadata: { seats, members: withMember({}, maker) },
    options: JSON.stringify(options),
    listed,
    open,
    collection: null,
    creator: null,
    ...UNMARKED,
  };
}

/** Seats users before they connect, in the lowest seats that no bot has. */
export function reserveSeats(plan: Plan, users: { id: string; name?: string | null }[]): Plan {
  const seats = [...plan.metadata.seats];
  for (const { id, name } of users) {
    const [free, owner] = [seats.indexOf(null), ownerOfUser(id)];
    if (free < 0)
      throw new ParlourError('BAD_REQUEST', 'players: more than the room has free seats.');
    if (seats.some((seat) => seat?.owner === owner)) {
      throw new ParlourError('BAD_REQUEST', 'players: one user cannot have two seats.');
    }
    seats[free] = { name: fitName(name ?? '') ?? `Player ${free + 1}`, owner };
  }
  return users.length > 0 ? { ...plan, metadata: { seats, reserved: true } } : plan;
}

/** Every room begins here: one that was asked for, a quick match, a rematch, or the test kit's. */
export function createRoom({ game, metadata, ...chosen }: Plan, world: Circumstances): Decision {
  const header = { ...chosen, id: world.chance.roomId(), game: game.id, createdAt: world.now };
  const step = setUp({ game, header }, metadata.seats, world);
  return write({ game, header }, { kind: 'create', step, changes: metadata }, world);
}

/** Each set-up has a seed of its own, so what a waiting room showed says nothing of the game. */
export function setUp(
  { game, header }: Pick<Snapshot, 'game' | 'header'>,
  seats: Seats,
  { now, chance }: Circumstances,
): Step {
  const waiting = seats.includes(null);
  const players = waiting
    ? nameless(seats.length)
    : seats.flatMap((seat) =>
        seat ? { name: seat.name, ...(seat.bot && { bot: seat.bot }) } : [],
      );
  const state = game.setup(JSON.parse(header.options), { seed: chance.seed(), now, players });
  return { at: now, status: waiting ? 'waiting' : statusOf(game, state), state };
}
