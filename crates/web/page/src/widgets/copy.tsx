// Copying to the clipboard, and the button that copies a link.

import { usePage } from "../context";
import { askOnce } from "../engine/engine";
import { isLocal, toLink } from "../link";
import type { Action, Source } from "../protocol";
import { useStateFor } from "./owned";

/** Copies `text`, and says whether it could. It is a promise, as Safari only copies in a click. */
export async function copy(text: Promise<string>): Promise<boolean> {
  try {
    const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

interface Props {
  source: Source;
  played: Action[];
  onCopy?(): void;
}

export function CopyLink({ source, played, onCopy }: Props) {
  const { hidesAnswers } = usePage();
  const inputs = [source, played, hidesAnswers];
  const [copied, setCopied] = useStateFor<{ link: string; isCopied: boolean }>(inputs);

  async function copyLink(): Promise<void> {
    onCopy?.();
    const link = askOnce({ type: "share", source, played }).then((reply) =>
      toLink("Ok" in reply ? reply.Ok : { source, played: [] }, hidesAnswers),
    );
    setCopied({ isCopied: await copy(link), link: await link });
  }

  const advice = isLocal()
    ? " This page is a file on your disk, so the link is only a code. Paste it into the puzzle box of any copy of the page."
    : "";
  return (
    <div class="row share">
      <button type="button" onClick={copyLink}>
        Copy link
      </button>
      {copied && (
        <>
          <input readOnly aria-label="The link" value={copied.link} />
          <span class="note" role="status">
            {copied.isCopied ? "The link is copied." : "Copy the link from here."}
            {advice}
          </span>
        </>
      )}
    </div>
  );
}
