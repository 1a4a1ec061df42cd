// Playing, pausing and scrubbing through a series of frames.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Scene } from "../protocol";
import { useStateFor } from "./owned";

const RIDES_PER_SECOND = 1.4;
const LEAST_STEPS_PER_SECOND = 10;
/** A long walk is sped up to take no longer than this. */
const LONGEST_SECONDS = 40;

export interface Playback {
  cursor: number;
  last: number;
  isPlaying: boolean;
  /** Goes to a frame, and pauses there unless told to `play`. */
  seek(cursor: number, play?: boolean): void;
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** The playback starts over at its `opening` whenever the `subject` changes. */
export function usePlayback(
  scene: Scene | undefined,
  last: number,
  subject: unknown,
  opening: { cursor: number; play: boolean },
): Playback {
  const [lastSeek, setLastSeek] = useStateFor<typeof opening>([subject]);
  const first = useMemo(() => opening, [subject, opening.cursor, opening.play]);
  const from = lastSeek ?? first;
  const [progress, setProgress] = useState({ from, frames: 0 });
  const cursor = Math.min(from.cursor + (progress.from === from ? progress.frames : 0), last);
  const isPlaying = from.play && cursor < last;
  const least = scene?.kind === "vault" ? LEAST_STEPS_PER_SECOND : RIDES_PER_SECOND;
  const speed = Math.max(least, last / LONGEST_SECONDS);

  useEffect(() => {
    if (!isPlaying) {
      return;
    }
    const started = performance.now();
    let request = requestAnimationFrame(function tick(now) {
      const frames = Math.max(0, Math.floor(((now - started) / 1000) * speed));
      setProgress((old) => (old.from === from && old.frames === frames ? old : { from, frames }));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [from, isPlaying, speed]);

  return {
    cursor,
    last,
    isPlaying,
    seek: (cursor, play = false) => setLastSeek({ cursor, play }),
  };
}

interface BarProps {
  playback: Playback;
  /** More buttons, which stand before the slider. */
  children?: ComponentChildren;
}

export function PlaybackBar({ playback, children }: BarProps) {
  const { cursor, last, isPlaying, seek } = playback;
  return (
    <div class="playback-bar">
      <button
        type="button"
        class="primary"
        disabled={last === 0}
        onClick={() => seek(cursor < last ? cursor : 0, !isPlaying)}
      >
        {isPlaying ? "Pause" : "Play"}
      </button>
      {children}
      <input
        type="range"
        class="scrubber"
        aria-label="Step"
        min={0}
        max={last}
        value={cursor}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        // After a drag, the arrow keys should move on the board again, and not on the slider.
        onPointerUp={(event) =>
          event.currentTarget.closest<HTMLElement>(".stage")?.focus({ preventScroll: true })
        }
      />
      <span class="counter">
        {cursor} / {last}
      </span>
    </div>
  );
}
