import { samePosition, sow } from '../../../../shared/games/kalah/board.js';
import type { KalahAction } from '../../../../shared/games/kalah/schemas.js';
import type { KalahState } from '../../../../shared/games/kalah/state.js';

/**
 * Foresees the stones and the turn. The clock is left alone, since the player's time runs until the
 * server has the move. The whole rules would bring zod into the page.
 */
export function predict(state: KalahState, action: KalahAction): KalahState {
  if (action.type !== 'sow' || !samePosition(action.ifPosition ?? state, state)) return state;
  return { ...state, ...sow(state, action.pit, state.capture).position };
}
