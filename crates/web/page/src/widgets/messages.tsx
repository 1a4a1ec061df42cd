// The messages and the progress of the Rust side. All of it is set as text, never as markup.

import { usePage } from "../context";
import type { Job } from "../engine/job";
import type { Prose as Paragraphs, Refusal, Remedy } from "../protocol";
import { Scroller } from "./scroller";

/** `text`, with what stands between backticks set as code. */
function Words({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]+)`/).map((piece, nth) => (nth % 2 ? <code>{piece}</code> : piece))}</>
  );
}

/** A button that follows a piece of advice. */
function RemedyButton({ remedy: { label, change } }: { remedy: Remedy }) {
  const { work, edit, setView } = usePage();
  function follow(): void {
    switch (change.type) {
      case "firstLine":
        edit({ text: `${change.value}\n${work.text}` });
        break;
      case "floors":
        edit({ floors: String(change.value) });
        break;
      case "part":
        edit({ part: change.value ?? (work.part === 1 ? 2 : 1) });
        break;
      case "tool":
        setView({ tool: change.value });
        break;
      case "showAnswers":
        setView({ hidesAnswers: false });
    }
  }
  return (
    <button type="button" onClick={follow}>
      {label}
    </button>
  );
}

export function Prose({ paragraphs }: { paragraphs: Paragraphs }) {
  return (
    <div class="prose">
      {paragraphs.map(({ pieces, wraps }) => (
        <p class={`${pieces[0]?.text.startsWith("  ") ? "indented" : ""} ${wraps ? "wraps" : ""}`}>
          {pieces.map(({ tone, text, remedy }) =>
            remedy ? (
              <RemedyButton remedy={remedy} />
            ) : (
              <span class={tone}>
                <Words text={text} />
              </span>
            ),
          )}
        </p>
      ))}
    </div>
  );
}

/** Prose with pictures made of characters. Its paragraphs wrap, and its pictures scroll. */
export function Report({ paragraphs }: { paragraphs: Paragraphs }) {
  return (
    <div class="fixed-width">
      <Scroller label="The report">
        <Prose paragraphs={paragraphs} />
      </Scroller>
    </div>
  );
}

export function Notes({ notes }: { notes: string[] }) {
  return (
    <>
      {notes.map((note) => (
        <p class="note">
          Note: <Words text={note} />
        </p>
      ))}
    </>
  );
}

export function Refused({ refusal: { message, help, place, remedies } }: { refusal: Refusal }) {
  return (
    <div class="refusal" role="alert">
      <p>
        <Words text={place ? `Line ${place.line}, column ${place.column}: ${message}` : message} />
      </p>
      {place?.marked && (
        <pre>
          {place.before}
          <mark>{place.marked}</mark>
          {place.after}
        </pre>
      )}
      {help && (
        <p class="note">
          <Words text={help} />
        </p>
      )}
      <div class="row">
        {remedies.map((remedy) => (
          <RemedyButton remedy={remedy} />
        ))}
      </div>
    </div>
  );
}

/** A job's progress with a way to cancel it, or its refusal. */
export function Status({ job }: { job: Job<unknown> }) {
  if (job.progress) {
    return (
      <p class="status">
        <progress aria-label="Searching" />
        <span>{job.progress}</span>
        <button type="button" onClick={job.cancel}>
          Cancel
        </button>
      </p>
    );
  }
  if (job.isCancelled) {
    return (
      <p class="status">
        <span>Cancelled.</span>
        <button type="button" onClick={job.retry}>
          Start again
        </button>
      </p>
    );
  }
  return job.refusal ? <Refused refusal={job.refusal} /> : null;
}
