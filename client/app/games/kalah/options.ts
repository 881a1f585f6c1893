import type { TimeControl } from '../../../../shared/game/clock.js';
import type { KalahOptions } from '../../../../shared/games/kalah/schemas.js';

/** As chess players write it: "3+2" is three minutes, and two seconds more with each move. */
export function clockName({ initialMs, incrementMs }: TimeControl): string {
  const initial = initialMs % 60_000 === 0 ? initialMs / 60_000 : `${initialMs / 1000}s`;
  return `${initial}+${incrementMs / 1000}`;
}

export function optionsInWords({ pits, stones, position, capture, clock }: KalahOptions): string {
  return [
    position ? 'From a position' : `${pits} pits of ${stones}`,
    capture === 'occupied' && 'boxed-set captures',
    clock && clockName(clock),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function rulesInWords({ capture, clock }: KalahOptions): string[] {
  return [
    'Each player owns a row of pits and the store to its right. The fuller store wins.',
    'Take all stones from one of your pits and sow them one by one, anticlockwise, skipping your opponent’s store.',
    'If the last stone lands in your store, move again.',
    capture === 'always'
      ? 'If it lands in an empty pit of yours, it goes to your store with any stones in the pit opposite.'
      : 'If it lands in an empty pit of yours and the pit opposite holds stones, they all go to your store.',
    'The game ends when either row is empty. The stones left over go to their owner’s store.',
    clock
      ? 'The clocks start once both players have moved. Whoever runs out of time loses.'
      : 'You can claim the win if your opponent has not moved for ten minutes.',
    'To see where a move ends, point at its pit or hold a finger on it. The number keys play, and so do the arrows and Enter.',
  ];
}
