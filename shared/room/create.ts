import { nameless, type BotLevel, type Game } from '../game/game.js';
import { Random } from '../game/random.js';
import { check, countMinSeats, countSeats, statusOf, type Step } from '../game/referee.js';
import { CODE_LENGTH, CODE_LETTERS } from '../protocol/codes.js';
import { ParlourError } from '../protocol/errors.js';
import { fitName } from '../protocol/names.js';
import type { CreateRequest } from '../protocol/requests.js';
import { quoted } from '../protocol/text.js';
import type { Circumstances, Decision } from './commands.js';
import type { Metadata, Seats, TakenSeat } from './document.js';
import type { Header, Snapshot } from './log.js';
import { ANONYMOUS, countPlayers, isPlaying, ownerOfUser, withMember } from './people.js';
import { write } from './write.js';

/** All that is chosen about a room before it exists. */
export interface Plan extends Omit<Header, 'id' | 'game' | 'createdAt'> {
  game: Game;
  metadata: Metadata;
  /** It is to get a code of its own. */
  coded?: boolean;
}

/** What belongs to one room alone, and so passes to no rematch. */
export const UNMARKED = { seekKey: null, key: null, data: null };

/** It gets a number if one of `beside` has its name. */
export function botSeat(level: BotLevel, beside: Seats = []): TakenSeat {
  const taken = new Set(beside.map((seat) => seat?.name));
  let name = `Computer (${level})`;
  for (let n = 2; taken.has(name); n++) name = `Computer ${n} (${level})`;
  return { name, bot: level };
}

/** Checks what someone asks for. */
export function planRoom(
  game: Game,
  request: Omit<CreateRequest, 'game'>,
  maker = ANONYMOUS,
): Plan {
  const { options: asked = {}, open = false, code = false, bots = {} } = request;
  const { listed = !open && !code } = request;
  const options = check(game.options, asked, 'options');
  const count = countSeats(game, options);
  if (open && count > 1 && !game.turn) {
    const message = `A room of ${game.id} cannot be open, since the game has no turns.`;
    throw new ParlourError('BAD_REQUEST', message);
  }

  const { others, ...bySeat } = bots;
  if (open && others) throw new ParlourError('BAD_REQUEST', 'bots: an open room has no seats.');
  const seats: Seats = Array.from({ length: open ? 0 : count }, () => null);
  for (const [seat, level] of Object.entries(bySeat)) {
    if (!Object.keys(seats).includes(seat)) {
      throw new ParlourError('BAD_REQUEST', `bots: this room has no seat ${quoted(seat)}.`);
    }
    seats[Number(seat)] = botSeat(level);
  }
  for (let seat = 1; others && seat < count; seat++) seats[seat] ??= botSeat(others, seats);
  const minSeats = open ? undefined : countMinSeats(game, options);
  const group = minSeats !== undefined && { minSeats, host: maker.owner ?? undefined };
  return {
    game,
    metadata: { seats, members: withMember({}, maker), ...group },
    coded: code,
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
  if (users.length === 0) return plan;
  return withoutHost({ ...plan, metadata: { ...plan.metadata, seats, reserved: true } });
}

/** For a room whose players were brought together by the server or the site. */
export const withoutHost = (plan: Plan): Plan =>
  plan.metadata.minSeats === undefined
    ? plan
    : { ...plan, metadata: { ...plan.metadata, host: null } };

/** Every room begins here: one that was asked for, a quick match, a rematch, or the test kit's. */
export function createRoom(plan: Plan, world: Circumstances): Decision {
  const { game, metadata, coded, ...chosen } = plan;
  const header = { ...chosen, id: world.chance.roomId(), game: game.id, createdAt: world.now };
  const changes = { ...metadata, ...openingOf(metadata) };
  if (coded) changes.code = drawCode(world.chance.seed());
  const step = setUp({ game, header }, changes, world);
  return write({ game, header }, { kind: 'create', step, changes }, world);
}

function drawCode(seed: string): string {
  const [random, letters] = [new Random(seed), CODE_LETTERS.split('')];
  return Array.from({ length: CODE_LENGTH }, () => random.pick(letters)).join('');
}

/** A room with `minSeats` waits to be started, unless it has its players and can have no host. */
function openingOf({ seats, minSeats, host }: Metadata): Partial<Metadata> {
  if (minSeats === undefined) return {};
  const hostless = host === null || (host === undefined && seats.every((seat) => seat?.bot));
  const ready = hostless && countPlayers(seats) >= minSeats;
  return ready ? { seats: seats.filter(isPlaying) } : { gathering: true };
}

/** Each set-up has a seed of its own, so what a waiting room showed says nothing of the game. */
export function setUp(
  { game, header }: Pick<Snapshot, 'game' | 'header'>,
  { seats, minSeats, gathering }: Metadata,
  { now, chance }: Circumstances,
): Step {
  const waiting = gathering ?? seats.includes(null);
  const players = waiting
    ? nameless(minSeats ?? seats.length)
    : seats.filter(isPlaying).map(({ name, bot }) => ({ name, ...(bot && { bot }) }));
  const state = game.setup(JSON.parse(header.options), { seed: chance.seed(), now, players });
  return { status: waiting ? 'waiting' : statusOf(game, state), state };
}
