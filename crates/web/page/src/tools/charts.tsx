// The states at each depth, and the work that each algorithm does.

import { useJob } from "../engine/job";
import type { Bar } from "../protocol";
import { Status } from "../widgets/messages";
import { Scroller } from "../widgets/scroller";
import type { ToolProps } from "./tool";

export function States({ source }: ToolProps) {
  const job = useJob({ type: "count", source });
  const bars = job.value?.bars ?? [];
  const widest = bars.reduce((most, { states }) => Math.max(most, states), 1);
  return (
    <>
      <Status job={job} />
      {job.value && (
        <figure class="depths">
          <figcaption>{job.value.caption}</figcaption>
          <Scroller label="The states at each depth">
            <Bars bars={bars} share={(states) => states / widest} />
          </Scroller>
        </figure>
      )}
    </>
  );
}

export function Algorithms({ source }: ToolProps) {
  const job = useJob({ type: "compare", source });
  if (!job.value) {
    return <Status job={job} />;
  }
  return (
    <>
      <p>{job.value.summary} The bars show the work done, on a logarithmic scale for each group.</p>
      {job.value.groups.map(({ title, lesson, bars }) => {
        const longest = Math.max(1, ...bars.map(({ states }) => Math.log1p(states)));
        return (
          <section class="group">
            <h3>{title}</h3>
            <p class="lesson">{lesson}</p>
            <Bars bars={bars} share={(states) => Math.log1p(states) / longest} />
          </section>
        );
      })}
    </>
  );
}

function Bars({ bars, share }: { bars: Bar[]; share(states: number): number }) {
  return (
    <ul class="bars">
      {bars.map(({ name, about, states, text, isStopped }) => (
        <li class={isStopped ? "stopped" : undefined}>
          <span>
            {name} <span class="note about">{about}</span>
          </span>
          <span class="bar" style={`width:${100 * share(states)}%`} />
          <span class="note">{text}</span>
        </li>
      ))}
    </ul>
  );
}
