// The tools under the picture. One is open at a time, and only that one does any work.

import { usePage } from "../context";
import { Algorithms, States } from "./charts";
import { CheckLog } from "./log";
import { CheckPath } from "./path";
import { Rejected } from "./rejected";
import type { ToolProps } from "./tool";
import { Watch } from "./watch";

const TOOLS = [
  { name: "Check my path", Tool: CheckPath },
  { name: "Check my search", Tool: CheckLog },
  { name: "My number was rejected", Tool: Rejected },
  { name: "Watch the searches", Tool: Watch },
  { name: "States by depth", Tool: States },
  { name: "Algorithms", Tool: Algorithms },
] as const;

export function Tools(props: ToolProps) {
  const page = usePage();
  const open = TOOLS.find(({ name }) => name === page.tool) ?? TOOLS[0];
  return (
    <section class="card tools" aria-label="Tools">
      <nav aria-label="Tools">
        {TOOLS.map(({ name }) => (
          <button
            type="button"
            aria-pressed={name === open.name}
            onClick={() => page.setView({ tool: name })}
          >
            {name}
          </button>
        ))}
      </nav>
      <div>
        <open.Tool {...props} />
      </div>
    </section>
  );
}
