import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { LAST_CALL_MS } from '../../../../shared/games/mario-race/race.js';
import { TICKS_PER_SECOND } from '../../../../shared/games/mario-run/units.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, playSound, useCountdown } from '../../kit/index.js';
import { ordinal, progressOf, type Entrant } from './entrants.js';

const COUNT_FROM = 3;
const FANFARE = [523, 659, 784, 1047].map((hz, n) => ({ hz, ms: 260, afterMs: n * 100 }));

interface CallsProps extends ViewProps<MarioRace> {
  tick: number;
  own: Entrant | undefined;
}

/** What is called out over a race that is under way. */
export function Calls({ room, tick, own }: CallsProps): VNode {
  const count = Math.ceil(-tick / TICKS_PER_SECOND);
  const leftMs = useCountdown(room, room.state.endsAt, 1000);
  const isHome = own?.time !== undefined;
  return (
    <div class="race-calls">
      {count >= 0 && <Count key={count} count={count} />}
      {count > 0 && <p>Coins and stomps make you dash</p>}
      {own && isHome && <Finish own={own} />}
      {leftMs <= LAST_CALL_MS && count < 0 && <LastCall seconds={leftMs / 1000} />}
      {!room.connected && <p>No connection.{own && !isHome && ' Keep running!'}</p>}
    </div>
  );
}

function Count({ count }: { count: number }): VNode {
  const word = count > COUNT_FROM ? 'Ready' : count === 0 ? 'Go!' : String(count);
  useEffect(() => {
    announce(word);
    if (count <= COUNT_FROM) playSound(count > 0 ? { hz: 440, ms: 180 } : { hz: 880, ms: 500 });
  }, []);
  return (
    <strong class="race-count" role="timer">
      {word}
    </strong>
  );
}

function Finish({ own }: { own: Entrant }): VNode {
  useEffect(() => {
    announce(`You finished in ${progressOf(own)}.`);
    playSound(...FANFARE);
  }, []);
  return (
    <p class="race-finish">
      You came {ordinal(own.place)} in {progressOf(own)}
    </p>
  );
}

function LastCall({ seconds }: { seconds: number }): VNode {
  useEffect(() => announce(`The race ends within ${seconds} seconds.`), []);
  return <p role="timer">{seconds} s left</p>;
}
