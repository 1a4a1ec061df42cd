// Either board with the means to move on it: by mouse or touch, and with the arrow keys.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useWindowListener } from "../listener";
import type { Attempt, FacilityScene, Frame, Heading, VaultScene } from "../protocol";
import { FacilityBoard } from "./facility";
import { VaultBoard } from "./vault";

const ARROWS: Record<Heading, string> = { left: "←", up: "↑", down: "↓", right: "→" };

interface Props<S> {
  scene: S;
  frames: Frame[];
  cursor: number;
  showsHint: boolean;
  /** The transport, which stands between the board and the controls. */
  transport: ComponentChildren;
  /** More buttons for the row of controls. */
  children: ComponentChildren;
  onTakeOver(): void;
  onAttempt(attempt: Attempt): void;
}

/** Calls `onArrow` for each arrow key that is not meant for a field. */
function useArrowKeys(headings: Heading[], onArrow: (heading: Heading) => void): void {
  useWindowListener("keydown", (event) => {
    const heading = headings.find((name) => event.key.toLowerCase() === `arrow${name}`);
    const isOnStage = event.target instanceof Element && event.target.closest(".stage") !== null;
    if (heading && isOnStage && !event.altKey && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
      onArrow(heading);
    }
  });
}

export function FacilityHands(props: Props<FacilityScene>) {
  const { scene, frames, cursor, showsHint } = props;
  const [frame, next] = [frames[cursor], frames[cursor + 1]?.action];
  const [choice, setChoice] = useState({ frame, showsHint, items: [] as number[] });
  const hinted = showsHint && next && "items" in next ? next.items : [];
  const items = choice.frame === frame && choice.showsHint === showsHint ? choice.items : hinted;
  const ride = (heading: Heading) =>
    props.onAttempt({ direction: heading === "up" ? "up" : "down", items });
  useArrowKeys(["up", "down"], ride);

  function toggle(item: number): void {
    props.onTakeOver();
    setChoice({
      frame,
      showsHint,
      items: items.includes(item) ? items.filter((own) => own !== item) : [...items, item],
    });
  }

  return (
    <>
      {frame && <FacilityBoard scene={scene} frame={frame} chosen={items} onItem={toggle} />}
      {props.transport}
      <div class="row controls">
        <span class="note">Your turn: pick items beside the elevator, then</span>
        <button type="button" onClick={() => ride("up")}>
          ↑ Up
        </button>
        <button type="button" onClick={() => ride("down")}>
          ↓ Down
        </button>
        {props.children}
      </div>
    </>
  );
}

export function VaultHands(props: Props<VaultScene>) {
  const { scene, frames, cursor, showsHint, onAttempt } = props;
  const robots = frames[0]?.places.length ?? 1;
  const [chosen, setChosen] = useState(1);
  const robot = Math.min(chosen, robots);
  const step = (heading: Heading) => onAttempt({ robot, heading });
  const headings = Object.keys(ARROWS) as Heading[];
  useArrowKeys(headings, step);
  const preview = showsHint ? nextPickup(frames, cursor) : cursor;
  return (
    <>
      <VaultBoard
        scene={scene}
        frames={frames}
        cursor={cursor}
        preview={preview}
        onKey={(key) => onAttempt({ key })}
      />
      {props.transport}
      <div class="row controls">
        <span class="note">Your turn: pick a key, or step</span>
        {robots > 1 && (
          <select
            aria-label="Robot"
            value={robot}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          >
            {Array.from({ length: robots }, (_, nth) => (
              <option value={nth + 1}>Robot {nth + 1}</option>
            ))}
          </select>
        )}
        {headings.map((heading) => (
          <button type="button" aria-label={`Step ${heading}`} onClick={() => step(heading)}>
            {ARROWS[heading]}
          </button>
        ))}
        {props.children}
      </div>
    </>
  );
}

/** The first frame after the `cursor` in which a key is picked up, or else the cursor. */
export function nextPickup(frames: Frame[], cursor: number): number {
  const held = frames[cursor]?.held;
  return Math.max(
    cursor,
    frames.findIndex((frame, nth) => nth > cursor && frame.held !== held),
  );
}
