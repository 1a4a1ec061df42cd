// The work that other tabs have saved, to be opened in this one.

import { useState } from "preact/hooks";
import { usePage } from "./context";
import { otherTabs } from "./store";
import { useWindowListener } from "./widgets/listener";

const LABEL_LENGTH = 30;

export function OtherTabs() {
  const { edit } = usePage();
  const [others, setOthers] = useState(otherTabs);
  useWindowListener("storage", () => setOthers(otherTabs()));
  if (others.length === 0) {
    return null;
  }
  return (
    <details class="tabs">
      <summary class="note">Work from other tabs</summary>
      {others.map(({ work, time }) => (
        <button type="button" class="saved" onClick={() => edit(work)}>
          <code>{work.text.slice(0, LABEL_LENGTH)}</code>{" "}
          <span class="note">{time > 0 && new Date(time).toLocaleString()}</span>
        </button>
      ))}
    </details>
  );
}
