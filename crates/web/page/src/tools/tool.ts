// What each tool is given.

import type { Overview, Source } from "../protocol";

export interface ToolProps {
  source: Source;
  overview: Overview;
}
