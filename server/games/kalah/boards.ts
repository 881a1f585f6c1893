import type { Side } from '../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../shared/games/kalah/game.js';
import { z, type Room } from '../../../shared/index.js';

export const PIT_NAMES = ['ONE', 'TWO', 'THREE', 'FOUR', 'FIVE', 'SIX'] as const;
const PLAYER_NAMES = ['ONE', 'TWO'] as const;

const playerSchema = z.object({
  id: z.enum(PLAYER_NAMES),
  pits: z.array(z.object({ id: z.enum(PIT_NAMES), stones: z.int() })),
  house: z.object({ stones: z.int() }),
});

export const boardSchema = z.object({
  id: z.string(),
  playerOne: playerSchema,
  playerTwo: playerSchema,
  currentPlayer: z.enum(PLAYER_NAMES),
  winner: z.enum([...PLAYER_NAMES, 'DRAW']).nullable(),
  createdDate: z.string(),
});

export type Board = z.output<typeof boardSchema>;

/** A Kalah room in the words of the service that the boards API replaces. */
export function toBoard({ id, createdAt, state }: Room<Kalah>): Board {
  const { pits, stores, turn, winner } = state;
  const player = (side: Side): Board['playerOne'] => ({
    id: PLAYER_NAMES[side],
    pits: PIT_NAMES.map((name, pit) => ({ id: name, stones: pits[side][pit] ?? 0 })),
    house: { stones: stores[side] },
  });
  return {
    id,
    playerOne: player(0),
    playerTwo: player(1),
    currentPlayer: PLAYER_NAMES[turn],
    winner: winner === null ? null : winner === 'draw' ? 'DRAW' : PLAYER_NAMES[winner],
    createdDate: new Date(createdAt).toISOString().replace('Z', '+0000'),
  };
}
