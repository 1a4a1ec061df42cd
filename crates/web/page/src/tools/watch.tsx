// BFS, A* and IDA* side by side, an expansion at a time.

import { Board } from "../boards/board";
import { useJob } from "../engine/job";
import { Status } from "../widgets/messages";
import { PlaybackBar, usePlayback } from "../widgets/playback";
import type { ToolProps } from "./tool";

export function Watch({ source }: ToolProps) {
  const job = useJob({ type: "watch", source });
  const searches = job.value;
  const last = Math.max(1, ...(searches?.runs ?? []).map(({ frames }) => frames.length)) - 1;
  const playback = usePlayback(searches?.scene, last, searches, { cursor: 0, play: false });
  const { cursor, seek } = playback;
  if (!searches) {
    return <Status job={job} />;
  }
  return (
    <>
      <p>
        Each picture is the state that is being expanded. Its cost so far is g, the estimate of the
        rest is h, and f is their sum. Of the states that wait, BFS takes the least g, and A* the
        least f. IDA* goes depth first up to a limit on f, and starts again with a higher one.
      </p>
      <p class="lesson">{searches.lesson}</p>
      <div class="replays three">
        <div class="side-by-side">
          {searches.runs.map(({ name, frames, ending }) => (
            <Board
              title={name}
              scene={searches.scene}
              frames={frames}
              cursor={cursor}
              ending={ending}
              areVisits
            />
          ))}
        </div>
        <div class="panel">
          <PlaybackBar playback={playback}>
            <button
              type="button"
              aria-label="Previous state"
              onClick={() => seek(Math.max(cursor - 1, 0))}
            >
              ‹
            </button>
            <button
              type="button"
              aria-label="Next state"
              onClick={() => seek(Math.min(cursor + 1, last))}
            >
              ›
            </button>
          </PlaybackBar>
        </div>
      </div>
    </>
  );
}
