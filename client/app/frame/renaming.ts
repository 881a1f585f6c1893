import type { Room } from '../../../shared/protocol/index.js';
import { client, playerName } from '../kit/client.js';
import { fixedName } from '../kit/identity.js';
import { remembered } from '../kit/store.js';
import { keyHasChanged } from './keyring.js';

/** A new name that some seat may still lack. It is stored, since an outage can outlast the page. */
const owedName = remembered('owed-name');

export function rename(name: string): void {
  playerName.value = name;
  owedName.value = name;
}

/** Takes the name of another key's player, whose seats have it already. */
export function adoptName(name: string): void {
  owedName.value = '';
  playerName.value = name;
}

/** Carries each new name to this player's seats in unfinished rooms, one name after another. */
export function followRenames(): void {
  let last = renameSeats();
  owedName.onChange(() => {
    last = last.then(renameSeats);
  });
}

/** What the server refuses stays owed, and is tried again when the page next loads. */
async function renameSeats(): Promise<void> {
  const name = owedName.value;
  const isOwed = (): boolean => owedName.value === name && !keyHasChanged();
  if (!name) return;
  const failures: unknown[] = [];
  const note = (error: unknown): void => void failures.push(error);
  const rooms = (await roomsWithout(name).catch(note)) ?? [];
  // Only with an answer in hand is it sure whom the server takes this player for.
  if (fixedName() !== undefined) owedName.value = '';
  for (const { id } of rooms) {
    if (isOwed()) await renameSeat(id, name).catch(note);
  }
  if (isOwed() && failures.length === 0) owedName.value = '';
}

async function roomsWithout(name: string, from?: string): Promise<Room[]> {
  const { rooms, cursor } = await client.listMyRooms({ cursor: from });
  const found = rooms.flatMap(({ room, seat }) =>
    seat !== null && room.status !== 'finished' && room.seats[seat]?.name !== name ? [room] : [],
  );
  return cursor === null ? found : [...found, ...(await roomsWithout(name, cursor))];
}

async function renameSeat(roomId: string, name: string): Promise<void> {
  // To join as a player would take a seat again that has just been given up.
  const room = await client.join(roomId, { as: 'returning' });
  try {
    if (room.seat !== null) await room.sit(name);
  } finally {
    await room.leave({ keepSeat: true });
  }
}
