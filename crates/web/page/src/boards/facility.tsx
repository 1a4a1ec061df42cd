// The floors, the elevator and the items. Each item has a column; on a phone, each pair has one.

import type { Frame, Scene } from "../protocol";
import { Scroller } from "../widgets/scroller";
import { colour } from "./colours";

export type FacilityScene = Extract<Scene, { kind: "facility" }>;

interface Props {
  scene: FacilityScene;
  frame: Frame;
  /** The items that are drawn as selected. */
  chosen: number[];
  hinted?: number[];
  onItem?(item: number): void;
}

export function FacilityBoard({
  scene: { floors, items },
  frame: { places, atFault },
  chosen,
  hinted = [],
  onItem,
}: Props) {
  const elevator = places.at(-1) ?? 1;
  const row = (floor: number) => `--row:${floors - floor}`;
  return (
    <Scroller label="The building" class="board">
      <div class="facility" style={`--floors:${floors};--pairs:${items.length / 2}`}>
        {Array.from({ length: floors }, (_, row) => (
          <div class="floor">F{floors - row}</div>
        ))}
        <div class="slot shaft" style={row(elevator)}>
          <div class="elevator" role="img" aria-label={`The elevator is on floor ${elevator}`}>
            E
          </div>
        </div>
        {items.map(({ name, label, kind }, nth) => (
          <div class="slot" style={`--pair:${nth >> 1};--chip:${nth % 2};${row(places[nth] ?? 1)}`}>
            <button
              type="button"
              class={`item ${kind} ${hinted.includes(nth) ? "hinted" : ""} ${atFault.includes(nth) ? "at-fault" : ""}`}
              style={`background:${colour(nth >> 1)}`}
              title={name}
              aria-label={`${name}, floor ${places[nth]}`}
              aria-pressed={chosen.includes(nth)}
              aria-disabled={places[nth] !== elevator}
              tabIndex={onItem && places[nth] === elevator ? 0 : -1}
              onClick={() => places[nth] === elevator && onItem?.(nth)}
            >
              {label}
            </button>
          </div>
        ))}
      </div>
    </Scroller>
  );
}
