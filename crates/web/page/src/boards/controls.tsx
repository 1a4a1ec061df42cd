// Either board with the controls for playing on it: by mouse or touch, and with the arrow keys.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Attempt, Frame, Heading } from "../protocol";
import { useWindowListener } from "../widgets/listener";
import { Scroller } from "../widgets/scroller";
import { FacilityBoard, type FacilityScene } from "./facility";
import { VaultBoard, type VaultScene } from "./vault";

const ARROWS: Record<Heading, string> = { left: "←", up: "↑", down: "↓", right: "→" };

interface Props<S> {
  scene: S;
  frames: Frame[];
  cursor: number;
  /** If a hint is asked for, a best way to the goal from the frame on show. */
  hint: Frame[] | undefined;
  /** The frames of a move that was just refused. The last has what is at fault. */
  stumble: Frame[];
  /** The playback bar and the verdict, which stand between the board and the controls. */
  panel: ComponentChildren;
  /** More buttons for the row of controls. */
  children: ComponentChildren;
  /** Called when the reader begins a move, so that a running replay pauses. */
  onTakeOver(): void;
  onAttempt(attempt: Attempt): void;
}

/** Calls `onArrow` for each arrow key that is pressed while the focus is on the stage. */
function useArrowKeys(headings: Heading[], onArrow: (heading: Heading) => void): void {
  useWindowListener("keydown", (event) => {
    const heading = headings.find((name) => event.key.toLowerCase() === `arrow${name}`);
    const own = ":is(.stage, .stage *):not(input, .messages)";
    if (heading && event.target instanceof Element && event.target.matches(own) && !event.altKey) {
      event.preventDefault();
      onArrow(heading);
    }
  });
}

/** Picked items stay picked after a ride. If none is picked, the items of the hint ride. */
export function FacilityControls(props: Props<FacilityScene>) {
  const { scene, frames, cursor, hint } = props;
  const frame = frames[cursor];
  const next = hint?.[1]?.action;
  const [picked, setPicked] = useState<number[]>([]);
  const items = picked.filter((item) => frame?.places[item] === frame?.places.at(-1));
  const hinted = next && "items" in next ? next.items : [];
  useLayoutEffect(() => setPicked((old) => (hint ? [] : old)), [Boolean(hint)]);

  function ride(heading: Heading): void {
    const load = items.length > 0 ? items : hinted;
    setPicked(load);
    props.onAttempt({ direction: heading === "up" ? "up" : "down", items: load });
  }
  useArrowKeys(["up", "down"], ride);

  function toggle(item: number): void {
    props.onTakeOver();
    setPicked(items.includes(item) ? items.filter((own) => own !== item) : [...items, item]);
  }

  return (
    <>
      {frame && (
        <FacilityBoard
          scene={scene}
          frame={{ ...frame, atFault: props.stumble.at(-1)?.atFault ?? [] }}
          chosen={items}
          hinted={hinted}
          onItem={toggle}
        />
      )}
      <div class="panel">
        {props.panel}
        <div class="row controls">
          <span class="note">Pick items, then</span>
          <button type="button" onClick={() => ride("up")}>
            ↑ Up
          </button>
          <button type="button" onClick={() => ride("down")}>
            ↓ Down
          </button>
          {props.children}
        </div>
      </div>
    </>
  );
}

export function VaultControls(props: Props<VaultScene>) {
  const { scene, frames, cursor, hint, onAttempt } = props;
  const { places = [], held = "" } = frames[cursor] ?? {};
  const [robot, setRobot] = useState(1);
  const [isZoomed, setZoomed] = useState(false);
  const next = hint?.[1]?.action;
  const hintedRobot = next && "robot" in next ? next.robot : undefined;
  useLayoutEffect(() => setRobot((old) => hintedRobot ?? old), [hintedRobot]);
  const keys = useMemo(() => scene.rows.join("").match(/[a-z]/g)?.sort() ?? [], [scene.rows]);
  const step = (heading: Heading) => onAttempt({ robot, heading });
  const headings = Object.keys(ARROWS) as Heading[];
  useArrowKeys(headings, step);
  return (
    <>
      <Scroller label="The maze" class="board">
        <VaultBoard
          scene={scene}
          frames={frames}
          cursor={cursor}
          hint={hint?.slice(0, nextPickup(hint, 0) + 1)}
          blamed={props.stumble}
          isZoomed={isZoomed}
          robot={robot}
          onKey={(key) => onAttempt({ key })}
          onRobot={setRobot}
        />
      </Scroller>
      <div class="panel">
        {props.panel}
        <div class="row controls">
          {headings.map((heading) => (
            <button type="button" aria-label={`Step ${heading}`} onClick={() => step(heading)}>
              {ARROWS[heading]}
            </button>
          ))}
          <button type="button" aria-pressed={isZoomed} onClick={() => setZoomed(!isZoomed)}>
            Zoom
          </button>
          {props.children}
        </div>
        <div class="row strip">
          {places.length > 1 &&
            places.map((_, nth) => (
              <button
                type="button"
                aria-label={`Move robot ${nth + 1}`}
                aria-pressed={robot === nth + 1}
                onClick={() => setRobot(nth + 1)}
              >
                @{nth + 1}
              </button>
            ))}
          <span class="note">Or walk to a key:</span>
          {keys.map((key) => (
            <button
              type="button"
              aria-label={`Fetch ${key}`}
              aria-disabled={held.includes(key)}
              onClick={() => held.includes(key) || onAttempt({ key })}
            >
              {key}
            </button>
          ))}
        </div>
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
