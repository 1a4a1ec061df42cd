// A box for text that is typed, pasted or dropped, with the place of a mistake marked in it.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Refusal } from "../protocol";
import { LONGEST_TEXT } from "../work";
import { useWindowListener } from "./listener";

/** A mark this near the far edge of its box, in pixels, is scrolled into view. */
const MARK_MARGIN = 16;

interface Props {
  label: string;
  text: string;
  placeholder: string;
  place?: Refusal["place"];
  /** Whether it takes a file that is dropped anywhere, which would otherwise replace the page. */
  takesStrayFiles?: boolean;
  onText(text: string): void;
  /** Takes a file that was opened or dropped, and likewise a text that is too long for the box. */
  onFile(file: File): void;
  /** May deal with a paste by itself, and says whether it has. */
  takesPaste?(pasted: string, selected: string): boolean;
}

export function TextBox(props: Props) {
  const { label, text, placeholder, place, takesStrayFiles, onText, onFile, takesPaste } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const backdrop = useRef<HTMLPreElement>(null);

  // Sentences are easier to read wrapped, but a maze or a diagram has to keep its shape.
  const wraps = /^.{0,200}contains/m.test(text.slice(0, 1000));

  const open = (file: File | undefined) => file && onFile(file);
  const asFile = (contents: string) => new File([contents], "the pasted text");

  function take(area: HTMLTextAreaElement): void {
    if (area.value.length > LONGEST_TEXT) {
      open(asFile(area.value));
      area.value = text;
    } else {
      onText(area.value);
    }
  }

  function paste(event: ClipboardEvent, area: HTMLTextAreaElement): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length > LONGEST_TEXT) {
      event.preventDefault();
      open(asFile(pasted));
    } else if (takesPaste?.(pasted, area.value.slice(area.selectionStart, area.selectionEnd))) {
      event.preventDefault();
    }
  }

  useLayoutEffect(() => {
    const area = box.current;
    const mark = backdrop.current?.querySelector("mark");
    const isHidden = (at: number, start: number, size: number) =>
      at < start || at > start + size - MARK_MARGIN;
    if (
      area &&
      mark &&
      (isHidden(mark.offsetTop, area.scrollTop, area.clientHeight) ||
        isHidden(mark.offsetLeft, area.scrollLeft, area.clientWidth))
    ) {
      area.scrollTo(mark.offsetLeft - area.clientWidth / 2, mark.offsetTop - area.clientHeight / 2);
    }
    backdrop.current?.scrollTo(area?.scrollLeft ?? 0, area?.scrollTop ?? 0);
  }, [place]);

  function drop(event: DragEvent): void {
    if (event.dataTransfer?.types.includes("Files") && !event.defaultPrevented) {
      event.preventDefault();
      open(event.dataTransfer.files[0]);
    }
  }

  useWindowListener("dragover", (event) => takesStrayFiles && event.preventDefault());
  useWindowListener("drop", (event) => takesStrayFiles && drop(event));

  return (
    <div class="text">
      <div class={wraps ? "text-box wraps" : "text-box"}>
        <pre ref={backdrop} aria-hidden="true" inert>
          {place && <Marked text={text} place={place} />}
        </pre>
        <textarea
          ref={box}
          aria-label={label}
          aria-invalid={Boolean(place)}
          placeholder={placeholder}
          spellcheck={false}
          autocapitalize="off"
          wrap={wraps ? "soft" : "off"}
          value={text}
          onInput={(event) => take(event.currentTarget)}
          onScroll={({ currentTarget: area }) =>
            backdrop.current?.scrollTo(area.scrollLeft, area.scrollTop)
          }
          onPaste={(event) => paste(event, event.currentTarget)}
          onDrop={drop}
        />
      </div>
      <label class="file">
        Paste or drop it above, or <u>open a file</u>
        <input
          type="file"
          aria-label={`${label}, from a file`}
          onChange={({ currentTarget: input }) => {
            open(input.files?.[0]);
            // Otherwise the same file could not be chosen again.
            input.value = "";
          }}
        />
      </label>
    </div>
  );
}

/** A text area cannot mark its text, so an invisible copy behind it carries the mark. */
function Marked({ text, place }: { text: string; place: NonNullable<Refusal["place"]> }) {
  const lines = text.split(/\r\n?|\n/);
  const line = [...(lines[place.line - 1] ?? "")];
  const start = place.column - 1;
  const end = start + [...place.marked].length;
  return (
    <>
      {[...lines.slice(0, place.line - 1), line.slice(0, start).join("")].join("\n")}
      <mark>{line.slice(start, end).join("") || " "}</mark>
      {[line.slice(end).join(""), ...lines.slice(place.line), "", ""].join("\n")}
    </>
  );
}
