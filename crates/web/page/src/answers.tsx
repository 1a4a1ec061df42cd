// The answer to one part, as a button that chooses that part, and the number of best plans.

import { type Job, useJob } from "./engine/job";
import type { Outcome, Source } from "./protocol";
import { Status } from "./widgets/messages";
import type { Part } from "./work";

interface Props {
  part: Part;
  job: Job<Outcome>;
  isChosen: boolean;
  onChoose(): void;
}

export function PartAnswer({ part, job, isChosen, onChoose }: Props) {
  const { value } = job;
  const isInWords = value && !/^(\d+|\?)$/.test(value.text);
  return (
    <div class="answer">
      <button type="button" class="choice" aria-pressed={isChosen} onClick={onChoose}>
        <span class="part">Part {part}</span>
        <output data-part={part} class={isInWords ? "reason" : "steps"}>
          {value?.text ?? "…"}
        </output>
      </button>
      <Status job={job} />
    </div>
  );
}

export function BestPlans({ source }: { source: Source }) {
  return <span>{useJob({ type: "plans", source }).value}</span>;
}
