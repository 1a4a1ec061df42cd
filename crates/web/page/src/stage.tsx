// The picture at the centre. It plays a best plan, and from any frame the reader can take over.

import { useMemo } from "preact/hooks";
import { FacilityControls, nextPickup, VaultControls } from "./boards/controls";
import { usePage } from "./context";
import { useJob } from "./engine/job";
import { useGame } from "./game";
import type { Attempt, Outcome, Playthrough, Source } from "./protocol";
import { CopyLink } from "./widgets/copy";
import { Prose, Refused, Status } from "./widgets/messages";
import { useStateFor } from "./widgets/owned";
import { PlaybackBar, prefersReducedMotion, usePlayback } from "./widgets/playback";
import { Scroller } from "./widgets/scroller";

interface Props {
  source: Source;
  identity: string;
  /** The answer is `undefined` until it is known. */
  answer: Outcome | undefined;
}

export function Stage(props: Props) {
  const { work, hidesAnswers } = usePage();
  // A stage is for one puzzle, so its source and answer hold while a changed text is being read.
  const known = useMemo(() => ({ ...props }), []);
  known.answer ??= props.answer;
  const { source, identity, answer } = known;
  const game = useGame(source, identity, answer && answer.steps !== null);
  const { moves, current, drawn } = game;
  const { frames = [], played = 0 } = drawn ?? {};
  const plays = moves.length === 0 && !(source.part in work.games) && !prefersReducedMotion();
  const last = Math.max(frames.length - 1, 0);
  const playback = usePlayback(drawn?.scene, last, moves, { cursor: played, play: plays });
  const { cursor, seek } = playback;
  const actions = useMemo(
    () => frames.slice(1, cursor + 1).flatMap((frame) => frame.action ?? []),
    [drawn, cursor],
  );
  const [wantsHint, setWantsHint] = useStateFor<boolean>([moves, cursor]);
  const hint = useJob(wantsHint ? { type: "play", source, moves: actions, withPlan: true } : null);

  if (!drawn) {
    return (
      <>
        <Status job={game.graded} />
        <CopyLink source={source} played={actions} />
      </>
    );
  }

  const pause = () => playback.isPlaying && seek(cursor);
  const latest = game.refused?.played === cursor ? game.refused : cursor === played && current;
  const verdict = !wantsHint && latest ? latest : undefined;
  const controls = {
    frames,
    cursor,
    hint: hint.value?.frames.slice(cursor),
    stumble: verdict?.stumble ?? [],
    panel: (
      <>
        <PlaybackBar playback={playback} />
        <Scroller label="The verdict on the move" class="messages">
          <div class="feedback" aria-live="polite">
            <Status job={wantsHint ? hint : game.graded} />
            {hint.value && <p class="hint">Hint: {hintInWords(hint.value)}</p>}
            {verdict?.refusal && <Refused refusal={verdict.refusal} />}
            {verdict?.feedback && <Prose paragraphs={verdict.feedback} />}
          </div>
          <p class="caption">{frames[cursor]?.caption}</p>
        </Scroller>
      </>
    ),
    onTakeOver: pause,
    onAttempt(next: Attempt): void {
      pause();
      setWantsHint(false);
      game.attempt(next, cursor === played ? undefined : actions);
    },
    children: (
      <span class="extras">
        {!hidesAnswers && (
          <button
            type="button"
            onClick={() => {
              pause();
              setWantsHint(true);
            }}
          >
            Hint
          </button>
        )}
        <button
          type="button"
          aria-disabled={moves.length === 0}
          onClick={() => moves.length > 0 && game.setMoves(moves.slice(0, -1))}
        >
          Undo move
        </button>
        <button type="button" onClick={() => (moves.length > 0 ? game.setMoves([]) : seek(0))}>
          Start over
        </button>
      </span>
    ),
  };
  return (
    <div class="stage" tabIndex={-1}>
      {drawn.scene.kind === "facility" ? (
        <FacilityControls scene={drawn.scene} {...controls} />
      ) : (
        <VaultControls scene={drawn.scene} {...controls} />
      )}
      <CopyLink source={source} played={actions} onCopy={pause} />
    </div>
  );
}

function hintInWords({ scene, frames, played, isSolved }: Playthrough): string {
  const next = frames[played + 1];
  if (!next) {
    return isSolved ? "this is the goal" : "the goal cannot be reached from here";
  }
  return scene.kind === "vault"
    ? `follow the dashes to key ${frames[nextPickup(frames, played)]?.held.at(-1)}`
    : next.caption;
}
