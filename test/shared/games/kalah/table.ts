import { kalah } from '../../../../shared/games/kalah/game.js';

export const setup = (options = {}, now = 0, players = undefined) =>
  kalah.setup(kalah.options.parse(options), { seed: '', now, players });

/** The outcome or refusal of an action. A number stands for sowing that pit. */
export function act(state, action, { seat = state.turn, now = 0 } = {}) {
  const input = typeof action === 'number' ? { type: 'sow', pit: action } : { type: action };
  return kalah.act(state, kalah.action.parse(input), { seat, now });
}

/** The state after an action that must be accepted. */
export function play(state, action, context) {
  const result = act(state, action, context);
  if (result.refused) throw new Error(result.message);
  return result.state;
}
