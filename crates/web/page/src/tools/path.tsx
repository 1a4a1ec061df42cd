// The verdict on a pasted path, with its replay beside a better one.

import { Board } from "../boards/board";
import { usePage } from "../context";
import { useJob } from "../engine/job";
import type { Replay } from "../protocol";
import { Notes, Prose, Refused, Status } from "../widgets/messages";
import { PlaybackBar, usePlayback } from "../widgets/playback";
import { useShortFile } from "../widgets/short-file";
import { TextBox } from "../widgets/text";
import { Formats } from "./formats";
import type { ToolProps } from "./tool";

const PATHS = {
  facility:
    "up argon generator, argon microchip\ndown AM\n\n…or the positions that your program prints",
  vault: "a, f, b\n\n…or single steps, like URRD",
};

export function CheckPath({ source, overview }: ToolProps) {
  const { work, edit } = usePage();
  const { list, listFormats: formats } = work;
  const [fileRefusal, openFile] = useShortFile(list, (list) => edit({ list }));
  const job = useJob(list.trim() && !fileRefusal ? { type: "check", source, list, formats } : null);
  return (
    <>
      <p>Paste your moves for part {source.part}, and see which go wrong.</p>
      <TextBox
        label="Your path"
        placeholder={PATHS[overview.kind]}
        text={list}
        place={job.refusal?.place}
        onText={(list) => edit({ list }, "list")}
        onFile={openFile}
      />
      <Formats names={overview.listFormats} />
      {fileRefusal && <Refused refusal={fileRefusal} />}
      <Status job={job} />
      <div aria-live="polite">{job.value && <Prose paragraphs={job.value.report} />}</div>
      <Notes notes={job.value?.notes ?? []} />
      {job.value?.replay && <SideBySide replay={job.value.replay} />}
    </>
  );
}

function SideBySide({ replay }: { replay: Replay }) {
  const { scene, yours, better, fork, blamed } = replay;
  const last = Math.max(yours.length, better?.length ?? 0) - 1;
  const playback = usePlayback(scene, last, replay, {
    cursor: Math.max(blamed, fork + 1),
    play: false,
  });
  const shared = { scene, cursor: playback.cursor };
  return (
    <div class="replays">
      <div class="side-by-side">
        <Board
          title="Your path"
          frames={yours}
          blamed={yours.slice(fork, blamed + 1)}
          {...shared}
        />
        {better && <Board title={`A best way on from step ${fork}`} frames={better} {...shared} />}
      </div>
      <div class="panel">
        <PlaybackBar playback={playback} />
      </div>
    </div>
  );
}
