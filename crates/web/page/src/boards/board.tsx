// Either board with a title and a caption, but without controls.

import type { Frame, Scene } from "../protocol";
import { FacilityBoard } from "./facility";
import { VaultBoard } from "./vault";

interface Props {
  title: string;
  scene: Scene;
  frames: Frame[];
  /** The index of the frame on show. Past the end, the last frame is shown. */
  cursor: number;
  /** Whether the frames are the states that a search visits, and not the steps of a path. */
  areVisits?: boolean;
  /** The frames of the move that went wrong. */
  blamed?: Frame[];
  /** A sentence that is shown at the last frame. */
  ending?: string;
}

export function Board({ title, scene, frames, cursor, areVisits, blamed, ending }: Props) {
  const step = Math.min(cursor, frames.length - 1);
  const frame = frames[step];
  const riders =
    frame?.action && "items" in frame.action && frame.atFault.length === 0
      ? frame.action.items
      : [];
  return (
    <figure>
      <h3>{title}</h3>
      {scene.kind === "vault" ? (
        <VaultBoard
          scene={scene}
          frames={frames}
          cursor={step}
          areVisits={areVisits}
          blamed={blamed}
        />
      ) : (
        frame && <FacilityBoard scene={scene} frame={frame} chosen={riders} />
      )}
      <figcaption class="caption">
        {frame && `Step ${step}: ${frame.caption}`}
        {step === frames.length - 1 && ending && <p>{ending}</p>}
      </figcaption>
    </figure>
  );
}
