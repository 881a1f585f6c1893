import type { Cue } from '../../../../shared/games/mario-run/world.js';
import type { MarioEvent } from '../../../../shared/games/mario/rules.js';
import { announce, playSound, type Tone } from '../../kit/index.js';
import { playEvents } from '../mario/sounds.js';
import { tell } from '../mario/story.js';
import type { Frame } from './film.js';

const TONES: Partial<Record<Cue, Tone[]>> = {
  jump: [{ hz: 260, toHz: 480, ms: 130, wave: 'triangle', volume: 0.08 }],
  bump: [{ hz: 150, toHz: 110, ms: 80, wave: 'triangle' }],
  stomp: [{ hz: 330, toHz: 140, ms: 120, wave: 'square', volume: 0.06 }],
  defeat: [{ hz: 420, toHz: 120, ms: 160, wave: 'sawtooth', volume: 0.05 }],
  freeze: [{ hz: 1400, toHz: 2100, ms: 180, volume: 0.07 }],
};

/** These come several times a second, which is too often to say. */
const UNSPOKEN: MarioEvent['type'][] = ['collected', 'shot'];

/** Plays and announces what a frame shows, at the moment that it shows it. */
export function giveFeedback({ happenings, run }: Frame): void {
  const events: MarioEvent[] = [];
  for (const { event } of happenings) {
    if (event.type === 'cue') playSound(...(TONES[event.name] ?? []));
    else events.push(event);
  }
  playEvents(events);
  const spoken = events.filter(({ type }) => !UNSPOKEN.includes(type));
  if (spoken.length > 0) announce(tell(spoken, run.mario));
}
