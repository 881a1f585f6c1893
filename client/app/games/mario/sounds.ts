import type { MarioEvent } from '../../../../shared/games/mario/rules.js';
import { playSound, type Tone } from '../../kit/index.js';

const notes = (afterMs: number, ...pitches: number[]): Tone[] =>
  pitches.map((hz, n) => ({ hz, ms: 180, afterMs: afterMs + n * 90, wave: 'triangle' }));

const THUD: Tone[] = [{ hz: 180, toHz: 70, ms: 220, wave: 'triangle', volume: 0.25 }];

const TONES: Partial<Record<MarioEvent['type'], Tone[]>> = {
  found: notes(0, 440, 587),
  collected: [{ hz: 740, toHz: 830, ms: 120 }],
  shot: [{ hz: 700, toHz: 260, ms: 160 }],
  hit: THUD,
  fell: THUD,
  'lives-gained': notes(180, 587, 740, 880),
  reanimated: notes(250, 294, 440, 587),
  died: notes(250, 349, 294, 220),
};

export function playEvents(events: MarioEvent[]): void {
  playSound(...events.flatMap(({ type }) => TONES[type] ?? []));
}
