import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from 'preact/hooks';
import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { DASH_TICKS } from '../../../../shared/games/mario-run/encounters.js';
import type { ViewProps } from '../../kit/game-page.js';
import { Link, roomPath, showError, useReplaying } from '../../kit/index.js';
import { Controls, MOVES } from '../mario-run/controls.js';
import type { Ghost } from '../mario-run/draw/ghosts.js';
import { giveFeedback } from '../mario-run/feedback.js';
import type { Frame } from '../mario-run/film.js';
import { ReplayBar, TICKS_PER_STEP } from '../mario-run/replay-bar.js';
import { Stage } from '../mario-run/stage.js';
import { clock } from '../mario-run/words.js';
import { Score } from '../mario/scoreboard.js';
import { Calls } from './calls.js';
import { Coverage } from './coverage.js';
import { entrantsOf, finalEntrants, identify, ordinal } from './entrants.js';
import { LiveRace } from './live-race.js';
import { Picker } from './picker.js';
import { Podium } from './podium.js';
import { readReplay, type RaceReplay } from './replay.js';
import { Strip } from './strip.js';
import '../mario-run/view.css';
import './view.css';

/** Until the start, neither the runners nor the start's time are known. */
export function RaceView({ room }: ViewProps<MarioRace>): VNode | null {
  return room.status === 'waiting' ? null : <Race key={room.seat} room={room} />;
}

/** Words and numbers need not be drawn again for every frame. The runners follow a seek a frame later. */
function gist({ field, followed }: Coverage, replay: RaceReplay | null): string {
  const steps = [field.tick, followed.tick].map((tick) => Math.ceil(tick / TICKS_PER_STEP));
  return [...steps, followed.seat, followed.time, replay?.playing].join();
}

function Race({ room }: ViewProps<MarioRace>): VNode {
  const card = useRef<HTMLDivElement>(null);
  const [, redraw] = useReducer<number, null>((count) => count + 1, 0);
  const live = useMemo(() => new LiveRace(room, showError), []);
  useLayoutEffect(() => room.onChange(() => live.update()), []);
  const [replay, setReplay] = useState<RaceReplay | null>(null);
  const coverage = useMemo(() => new Coverage(replay ?? live, replay ? null : room.seat), [replay]);

  const finished = room.status === 'finished';
  const replayRuns = replay !== null && replay.tick < replay.lastTick;
  const showsEnd = finished && !replayRuns;
  // The pad stays under thumbs that are still busy, or they would land on what took its place.
  const ranHere = useMemo(() => live.own?.playing === true, []);
  useLayoutEffect(() => {
    if (!finished) card.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  useReplaying(replayRuns);

  const drawn = gist(coverage, replay);
  function onFrame(frame: Frame): void {
    giveFeedback(frame);
    if (gist(coverage, replay) !== drawn) redraw(null);
  }

  // Someone else who is followed is drawn over his ghost, which leaves its name.
  const ghostsAt = (): Ghost[] =>
    coverage.runners
      .filter(({ seat, left }) => !left && !(seat === room.seat && seat === coverage.followed.seat))
      .map((runner) => ({ ...runner, ...identify(room, runner.seat) }));

  async function replayFromStart(): Promise<void> {
    const read = replay ?? (await readReplay(room));
    read.seek(0);
    read.toggle();
    setReplay(read);
  }

  function pick(seat: number | null): void {
    coverage.picked = seat;
    redraw(null);
  }

  const { field, followed } = coverage;
  const entrants = showsEnd ? finalEntrants(room) : entrantsOf(room, coverage.runners);
  const { name, place = 1, distance, own } = entrants[followed.seat] ?? {};
  const { next } = room.snapshot;
  return (
    <div ref={card} class="card run race">
      <div class="run-top">
        <dl class="scoreboard">
          {!own && (
            <Score label="Following">
              <bdi>{name}</bdi>
            </Score>
          )}
          <Score label="Place">
            {field.tick > 0 ? ordinal(place) : '–'}
            <small>/{entrants.length}</small>
          </Score>
          <Score label="Time">
            {clock(Math.min(followed.tick, room.state.lastTick ?? Infinity))}
          </Score>
          <Score label="Dash">
            <progress aria-label="Dash" max={DASH_TICKS.most} value={followed.run.dash} />
          </Score>
        </dl>
        {next && replayRuns && (
          <Link class="button run-next" to={roomPath(next)}>
            Watch the next race
          </Link>
        )}
      </div>
      <Strip entrants={entrants} length={room.state.length} />
      <Stage
        reel={coverage}
        label={`${name}, ${distance} of ${room.state.length} metres along the course`}
        record={null}
        ghostsAt={ghostsAt}
        onFrame={onFrame}
      >
        {!finished && (
          <Calls room={room} tick={field.tick} own={entrants.find((each) => each.own)} />
        )}
        {showsEnd && <Podium room={room} fresh={!replay} onReplay={replayFromStart} />}
      </Stage>
      {ranHere && live.own && !replay && (
        <Controls live={live.own} over={!live.own.playing} hints={MOVES} />
      )}
      {replay && <ReplayBar replay={replay} onUse={() => redraw(null)} />}
      {(finished ? replay : !live.own?.playing) && (
        <Picker entrants={entrants} picked={coverage.picked} onPick={pick} />
      )}
    </div>
  );
}
