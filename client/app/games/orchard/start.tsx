import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrchardGame } from '../../../../shared/games/orchard/game.js';
import { DEFAULTS, type Amounts } from '../../../../shared/games/orchard/settings.js';
import { Choice, Slider, StartPanel, startRoom } from '../../kit/index.js';
import { describeDuration, describeGrowths } from './words.js';

const MOST_CM = 20;

const durations = (...values: number[]): [number, string][] =>
  values.map((ms) => [ms, ms === 0 ? 'None' : describeDuration(ms)]);

export function Start(): VNode {
  const [options, setOptions] = useState(DEFAULTS);
  const { delayMs, intervalMs, growths, pear, oak } = options;
  const set = (changes: Partial<typeof options>): void => setOptions({ ...options, ...changes });
  const start = ({ listed }: { listed: boolean }): Promise<void> =>
    startRoom<OrchardGame>({ game: 'orchard', options, listed });

  // The oak's amounts must be the larger, so each slider pushes the other tree's along.
  const sliders = (amount: keyof Amounts): VNode => {
    const setBoth = (forPear: number, forOak: number): void =>
      set({ pear: { ...pear, [amount]: forPear }, oak: { ...oak, [amount]: forOak } });
    return (
      <>
        <Slider
          label={`Pear’s ${amount}`}
          value={pear[amount]}
          text={`${pear[amount]} cm`}
          min={1}
          max={MOST_CM - 1}
          onChange={(cm) => setBoth(cm, Math.max(oak[amount], cm + 1))}
        />
        <Slider
          label={`Oak’s ${amount}`}
          value={oak[amount]}
          text={`${oak[amount]} cm`}
          min={2}
          max={MOST_CM}
          onChange={(cm) => setBoth(Math.min(pear[amount], cm - 1), cm)}
        />
      </>
    );
  };

  return (
    <StartPanel
      ways={[{ label: 'Plant an orchard', start }]}
      summary={
        describeGrowths(growths) + (delayMs ? ` · starts in ${describeDuration(delayMs)}` : '')
      }
    >
      <Choice
        label="Countdown"
        value={delayMs}
        choices={durations(0, 10_000, 30_000, 120_000)}
        onChange={(ms) => set({ delayMs: ms })}
      />
      <Choice
        label="Time between growths"
        value={intervalMs}
        choices={durations(250, 500, 1000, 2000)}
        onChange={(ms) => set({ intervalMs: ms })}
      />
      <Slider
        label="Growths"
        value={growths}
        min={10}
        max={100}
        step={5}
        onChange={(count) => set({ growths: count })}
      />
      {sliders('growth')}
      {sliders('trim')}
    </StartPanel>
  );
}
