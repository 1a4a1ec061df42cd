// The game on one puzzle: its saved moves, their picture, and the trying of a move.
//
// Only legal moves are saved. A move is tried and drawn without a search, so a slow grade never
// holds up the next one.

import { useMemo, useRef, useState } from "preact/hooks";
import { usePage } from "./context";
import { askOnce } from "./engine/engine";
import { useJob } from "./engine/job";
import type { Attempt, Playthrough, Source } from "./protocol";
import type { Work } from "./work";

const NO_MOVES: Attempt[] = [];

/** The puzzle must not change while this is in use. Moves are graded only if it `isSolvable`. */
export function useGame(source: Source, identity: string, isSolvable: boolean | undefined) {
  const page = usePage();
  const movesOf = ({ games }: Work) => {
    const game = games[source.part];
    return game?.identity === identity ? game.moves : NO_MOVES;
  };
  const moves = movesOf(page.work);
  const play = (moves: Attempt[], withPlan: boolean) =>
    ({ type: "play", source, moves, withPlan }) as const;

  const graded = useJob(isSolvable === undefined ? null : play(moves, isSolvable));
  const kept = useMemo<{ isSlow?: boolean; drawn?: Playthrough }>(() => ({}), []);
  kept.isSlow ||= Boolean(graded.progress);
  const ungraded = useJob(kept.isSlow ? play(moves, false) : null);
  const current = graded.value ?? ungraded.value;
  kept.drawn = current ?? kept.drawn;

  function setMoves(next: Attempt[]): void {
    page.edit({ games: { ...page.latestWork().games, [source.part]: { identity, moves: next } } });
  }

  const [refused, setRefused] = useState<{ moves: Attempt[]; reply: Playthrough }>();
  const queue = useRef({ last: Promise.resolve(), length: 0 });

  async function tryMove(next: Attempt, after: Attempt[] | undefined): Promise<void> {
    const saved = movesOf(page.latestWork());
    const tried = [...(after ?? saved), next];
    const reply = await askOnce(play(tried, false));
    queue.current.length--;
    if ("Ok" in reply && saved === movesOf(page.latestWork())) {
      setRefused(reply.Ok.refusal ? { moves: saved, reply: reply.Ok } : undefined);
      if (!reply.Ok.refusal) {
        setMoves(tried);
      }
    }
  }

  return {
    moves,
    setMoves,
    graded,
    /** The playthrough of these moves, once it is known. */
    current,
    /** The `current` playthrough, or the one before while that is awaited. */
    drawn: kept.drawn,
    /** The playthrough that ends in a refused move, if that was the last thing tried. */
    refused: refused?.moves === moves ? refused.reply : undefined,
    /** Tries a move after the saved ones, or `after` those others. Quick presses wait their turn. */
    attempt(next: Attempt, after?: Attempt[]): void {
      const base = queue.current.length++ === 0 && current ? after : undefined;
      queue.current.last = queue.current.last.then(() => tryMove(next, base));
    },
  };
}
