import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Ghost } from './draw/ghosts.js';
import { Painter } from './draw/painter.js';
import { Film, type Frame, type Reel } from './film.js';

/** A tab that was hidden goes on from where it was, and does not leap. */
const LONGEST_FRAME_MS = 250;

interface StageProps {
  reel: Reel;
  /** The picture in words. */
  label: string;
  /** A distance to mark on the course. */
  record: number | null;
  /** The other runners at a tick. */
  ghostsAt: (tick: number) => Ghost[];
  onFrame: (frame: Frame) => void;
  children: ComponentChildren;
}

/** Shows a reel on a canvas, a frame for each of the screen's. */
export function Stage(props: StageProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const brush = canvas.current?.getContext('2d', { alpha: false });
    if (!brush) return undefined;
    const film = new Film(props.reel);
    const painter = new Painter(brush);
    let lastAt: number | undefined;
    let request = requestAnimationFrame(function show(at) {
      request = requestAnimationFrame(show);
      const elapsedMs = Math.min(at - (lastAt ?? at), LONGEST_FRAME_MS);
      lastAt = at;
      const frame = film.next(elapsedMs);
      const { record, ghostsAt, onFrame } = latest.current;
      painter.draw(frame, elapsedMs, { record, ghosts: ghostsAt(frame.tick) });
      onFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, [props.reel]);

  return (
    <div class="run-stage">
      <canvas ref={canvas} role="img" aria-label={props.label} />
      {props.children}
    </div>
  );
}
