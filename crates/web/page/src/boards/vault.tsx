// The maze in three layers: walls that never change, the robots' trails, and what stands on them.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Frame, Scene } from "../protocol";
import { colour } from "./colours";

const CANVAS_PIXELS = 1200;
const HINT = { colour: "#d6249f", width: 0.6 };
const BLAME = { colour: "#ff3b30a0", width: 1 };
const TRAIL_WIDTH = 0.45;

export type VaultScene = Extract<Scene, { kind: "vault" }>;

interface Props {
  scene: VaultScene;
  frames: Frame[];
  cursor: number;
  /** The frames of a hint, which is drawn as a dashed line. */
  hint?: Frame[];
  /** The frames of a move that went wrong. Its walk is marked, and so is what stops it. */
  blamed?: Frame[];
  /** Whether the frames are a search's visits, which are drawn as dots and not as a trail. */
  areVisits?: boolean;
  isZoomed?: boolean;
  robot?: number;
  onKey?(key: string): void;
  onRobot?(robot: number): void;
}

export function VaultBoard(props: Props) {
  const { frames, cursor, hint, blamed, areVisits, isZoomed, robot = 1, onKey, onRobot } = props;
  const { rows } = props.scene;
  const width = rows[0]?.length ?? 1;
  const height = rows.length;
  const side = Math.max(width, height);
  const { places = [], held = "" } = frames[cursor] ?? {};
  const walls = useMemo(() => wallPath(rows), [rows]);
  const marks = useMemo(() => [...rows.join("").matchAll(/[a-z]/gi)], [rows]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.ceil(CANVAS_PIXELS / side);

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (context) {
      context.reset();
      context.setTransform(scale, 0, 0, scale, scale / 2, scale / 2);
      drawTrails(context, blamed ?? [], width, BLAME);
      (areVisits ? drawVisits : drawTrails)(context, frames.slice(0, cursor + 1), width);
      context.setLineDash([0.5, 0.9]);
      drawTrails(context, hint ?? [], width, HINT);
    }
  }, [frames, cursor, hint, blamed, areVisits, width, scale]);

  // A zoomed maze keeps the chosen robot in the middle of its box.
  useLayoutEffect(() => {
    const box = canvas.current?.closest(".scroller");
    const mark = box?.querySelectorAll<HTMLElement>(".robot")[robot - 1];
    if (isZoomed && box && mark) {
      box.scrollTo(mark.offsetLeft - box.clientWidth / 2, mark.offsetTop - box.clientHeight / 2);
    }
  }, [isZoomed, places[robot - 1]]);

  const at = (cell: number) =>
    `left:${(((cell % width) + 0.5) / width) * 100}%;top:${((Math.floor(cell / width) + 0.5) / height) * 100}%`;
  return (
    <div
      class={isZoomed ? "vault zoomed" : "vault"}
      style={`--shape:${width / height};--cells:${width}`}
    >
      <svg viewBox={`0 0 ${width} ${height}`} role="img" aria-label="The maze">
        <path d={walls} />
      </svg>
      <canvas ref={canvas} width={width * scale} height={height * scale} />
      {marks.map(({ 0: letter, index }) => {
        const isKey = letter === letter.toLowerCase();
        const isTaken = held.includes(letter.toLowerCase());
        return (
          <button
            type="button"
            class={`mark ${isKey ? "key" : "door"} ${isTaken ? "taken" : ""}`}
            style={at(index)}
            aria-label={`${isKey ? "key" : "door"} ${letter}`}
            tabIndex={-1}
            disabled={!onKey || !isKey || isTaken}
            onClick={() => onKey?.(letter)}
          >
            {letter}
          </button>
        );
      })}
      {blamed?.at(-1)?.atFault.map((cell) => (
        <span class="mark at-fault" style={at(cell)} role="img" aria-label="What is in the way" />
      ))}
      {places.map((cell, nth) => (
        <button
          type="button"
          class="mark robot"
          style={`${at(cell)};background:${colour(nth)}`}
          tabIndex={-1}
          aria-label={`robot ${nth + 1}`}
          aria-pressed={places.length > 1 && robot === nth + 1}
          onClick={() => onRobot?.(nth + 1)}
        >
          {places.length > 1 ? nth + 1 : "@"}
        </button>
      ))}
    </div>
  );
}

function wallPath(rows: string[]): string {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return runs.join("");
}

function drawTrails(
  context: CanvasRenderingContext2D,
  frames: Frame[],
  width: number,
  ink?: { colour: string; width: number },
): void {
  context.lineWidth = ink?.width ?? TRAIL_WIDTH;
  context.lineCap = "round";
  context.lineJoin = "round";
  frames[0]?.places.forEach((_, robot) => {
    context.strokeStyle = ink?.colour ?? colour(robot);
    context.beginPath();
    for (const { places } of frames) {
      const cell = places[robot] ?? 0;
      context.lineTo(cell % width, Math.floor(cell / width));
    }
    context.stroke();
  });
}

/** A cell gets darker with each visit. */
function drawVisits(context: CanvasRenderingContext2D, frames: Frame[], width: number): void {
  context.globalAlpha = 0.25;
  for (const { places } of frames) {
    places.forEach((cell, robot) => {
      context.fillStyle = colour(robot);
      context.fillRect((cell % width) - 0.5, Math.floor(cell / width) - 0.5, 1, 1);
    });
  }
}
