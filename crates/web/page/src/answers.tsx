// The answer to one part, as a button that chooses that part.

import type { Job } from "./job";
import { Status } from "./messages";
import type { Answer, Part } from "./protocol";

interface Props {
  part: Part;
  job: Job<Answer>;
  isChosen: boolean;
  hidesSpoilers: boolean;
  onChoose(): void;
}

export function PartAnswer({ part, job, isChosen, hidesSpoilers, onChoose }: Props) {
  const { value } = job;
  const isInWords = value && value.text !== String(value.steps);
  return (
    <div class="answer">
      <button type="button" class="choice" aria-pressed={isChosen} onClick={onChoose}>
        <span class="part">Part {part}</span>
        <output data-part={part} class={isInWords && !hidesSpoilers ? "reason" : "steps"}>
          {hidesSpoilers ? "?" : (value?.text ?? "…")}
        </output>
      </button>
      <Status job={job} />
    </div>
  );
}
