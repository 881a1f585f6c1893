import { remembered } from './store.js';

export interface Tone {
  hz: number;
  ms: number;
  /** Starts this long after the call. */
  afterMs?: number;
  /** Slides to this pitch. */
  toHz?: number;
  wave?: OscillatorType;
  /** From 0 to 1. */
  volume?: number;
}

/** 'on' or 'off'. The switch is in the page's header. */
export const sound = remembered('sound', 'on');

let audio: AudioContext | undefined;

// A browser allows sound only once the person has touched the page.
for (const gesture of ['click', 'keydown']) {
  addEventListener(
    gesture,
    () => {
      if (sound.value === 'on') void (audio ??= new AudioContext()).resume();
    },
    { capture: true },
  );
}

export function playSound(...tones: Tone[]): void {
  if (sound.value !== 'on' || audio?.state !== 'running') return;
  for (const { hz, ms, afterMs = 0, toHz = hz, wave = 'sine', volume = 0.15 } of tones) {
    const start = audio.currentTime + afterMs / 1000;
    const end = start + ms / 1000;
    const oscillator = new OscillatorNode(audio, { type: wave });
    const envelope = new GainNode(audio);
    oscillator.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(toHz, end);
    envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
    oscillator.connect(envelope).connect(audio.destination);
    oscillator.start(start);
    oscillator.stop(end);
  }
}

/** The call for attention: an opponent has come, or it is your turn. */
export function chime(): void {
  playSound({ hz: 659, ms: 200 }, { hz: 880, ms: 350, afterMs: 110 });
}
