import type { VNode } from 'preact';
import type { OrchardGame } from '../../../../shared/games/orchard/game.js';
import { DEFAULTS, type Amounts } from '../../../../shared/games/orchard/settings.js';
import {
  Choice,
  hostRoom,
  Slider,
  StartPanel,
  startRoom,
  useOption,
  valuesIn,
} from '../../kit/index.js';
import { describeDuration, describeGrowths } from './words.js';

const DELAYS = [0, 10_000, 30_000, 120_000];
const INTERVALS = [250, 500, 1000, 2000];
const GROWTHS = { min: 10, max: 100, step: 5 };
const PEAR_CM = { min: 1, max: 19 };
const OAK_CM = { min: 2, max: 20 };

const durations = (values: number[]): [number, string][] =>
  values.map((ms) => [ms, ms === 0 ? 'None' : describeDuration(ms)]);

export function Start(): VNode {
  const [delayMs, setDelay] = useOption('orchard.delay', DELAYS, DEFAULTS.delayMs);
  const [intervalMs, setPace] = useOption('orchard.interval', INTERVALS, DEFAULTS.intervalMs);
  const [growths, setGrowths] = useOption('orchard.growths', valuesIn(GROWTHS), DEFAULTS.growths);
  const growth = useAmount('growth');
  const trim = useAmount('trim');
  const pear = { growth: growth.pear, trim: trim.pear };
  const oak = { growth: growth.oak, trim: trim.oak };
  const options = { delayMs, intervalMs, growths, pear, oak };
  const start = ({ listed }: { listed: boolean }): Promise<void> =>
    startRoom<OrchardGame>({ game: 'orchard', options, listed });
  const forClass = (): Promise<void> =>
    hostRoom<OrchardGame>(
      { game: 'orchard', options: { ...options, gardener: true } },
      { play: true },
    );

  return (
    <StartPanel
      game="orchard"
      ways={[
        { label: 'Plant an orchard', listing: 'solo', start },
        { label: 'Plant for a class', listing: 'never', start: forClass },
      ]}
      summary={
        describeGrowths(growths) + (delayMs ? ` · starts in ${describeDuration(delayMs)}` : '')
      }
    >
      <Choice label="Countdown" value={delayMs} choices={durations(DELAYS)} onChange={setDelay} />
      <Choice
        label="Time between growths"
        value={intervalMs}
        choices={durations(INTERVALS)}
        onChange={setPace}
      />
      <Slider label="Growths" value={growths} {...GROWTHS} onChange={setGrowths} />
      {growth.sliders}
      {trim.sliders}
    </StartPanel>
  );
}

/** The oak's amount must be the larger, so each slider pushes the other tree's along. */
function useAmount(amount: keyof Amounts): { pear: number; oak: number; sliders: VNode } {
  const name = `orchard.${amount}`;
  const [pear, setPear] = useOption(`${name}.pear`, valuesIn(PEAR_CM), DEFAULTS.pear[amount]);
  const [oak, setOak] = useOption(`${name}.oak`, valuesIn(OAK_CM), DEFAULTS.oak[amount]);
  const setBoth = (forPear: number, forOak: number): void => {
    setPear(forPear);
    setOak(forOak);
  };
  const sliders = (
    <>
      <Slider
        label={`Pear’s ${amount}`}
        value={pear}
        text={`${pear} cm`}
        {...PEAR_CM}
        onChange={(cm) => setBoth(cm, Math.max(oak, cm + 1))}
      />
      <Slider
        label={`Oak’s ${amount}`}
        value={oak}
        text={`${oak} cm`}
        {...OAK_CM}
        onChange={(cm) => setBoth(Math.min(pear, cm - 1), cm)}
      />
    </>
  );
  return { pear, oak, sliders };
}
