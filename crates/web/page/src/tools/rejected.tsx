// "My number was rejected": the mistakes that give it, and then questions that find the real one.

import { useRef, useState } from "preact/hooks";
import { usePage } from "../context";
import { useJob } from "../engine/job";
import { AnswerField } from "../widgets/answer-field";
import { copy } from "../widgets/copy";
import { Prose, Report, Status } from "../widgets/messages";
import { Scroller } from "../widgets/scroller";
import type { ToolProps } from "./tool";

/** The forms of an answer that the Rust side accepts. */
const ANSWER = /^(\d{1,9}|\d{1,3}(,\d{3}){1,2}|none|-1)$/i;

export function Rejected(props: ToolProps) {
  const { source, overview } = props;
  const page = usePage();
  const { number } = page.work;
  const job = useJob(number.trim() ? { type: "explain", source, number } : null);
  return (
    <>
      <AnswerField text={number} onText={(number) => page.edit({ number }, "number")}>
        What did your program give for part {source.part}?
      </AnswerField>
      <Status job={job} />
      <div aria-live="polite">{job.value && <Prose paragraphs={job.value} />}</div>
      <h3>Pin the bug down</h3>
      <Interview key={`${overview.kind} ${source.part}`} {...props} />
    </>
  );
}

function Interview({ source, overview: { kind } }: ToolProps) {
  const page = usePage();
  const subject = `${kind} ${source.part}`;
  const replies = page.work.replies[subject];
  const job = useJob(replies ? { type: "interview", source, replies } : null);
  const turn = job.shown;
  const [draft, setDraft] = useState({ text: "", isRefused: false });
  const input = useRef<HTMLInputElement>(null);

  function setReplies(next: string[], text = ""): void {
    setDraft({ text, isRefused: false });
    page.edit({ replies: { ...page.work.replies, [subject]: next } });
  }

  /** A reply counts only for the question that is on show. */
  function reply(text: string): void {
    if (job.value && replies) {
      setReplies([...replies, text]);
    }
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (ANSWER.test(draft.text.trim())) {
      reply(draft.text);
    } else {
      setDraft({ ...draft, isRefused: true });
    }
  }

  /** The second click of a double click would answer a question that has not been seen. */
  const onSingleClick = (text: string) => (event: MouseEvent) => event.detail < 2 && reply(text);

  /** In the field, Ctrl+Z takes back what was typed there, and never the reply before. */
  function undoTyping(event: KeyboardEvent): void {
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
      event.preventDefault();
      setDraft({ text: "", isRefused: false });
    }
  }

  function back(): void {
    const last = replies?.at(-1) ?? "";
    setReplies(replies?.slice(0, -1) ?? [], ANSWER.test(last) ? last : "");
    input.current?.focus();
  }

  return (
    <div class="interview">
      <p>
        Many bugs give the same number. Run your program on a few puzzles, 25 at most, and type in
        what it says.
        {kind === "facility" && " They all have the standard rules: 4 floors, and a capacity of 2."}
      </p>
      <div class="row">
        <button type="button" onClick={() => setReplies([])}>
          {replies ? "Ask again from the start" : "Ask me"}
        </button>
        {replies && (
          <button type="button" aria-disabled={replies.length === 0} onClick={back}>
            Back
          </button>
        )}
      </div>
      {turn?.type === "question" && (
        <>
          <Scroller label="The question's puzzle">
            <pre class="puzzle">{turn.text}</pre>
          </Scroller>
          <form class="row" onSubmit={submit} onKeyDown={undoTyping}>
            <AnswerField
              text={draft.text}
              inputRef={input}
              onText={(text) => setDraft({ text, isRefused: false })}
            >
              Question {turn.number}: what does it give for part {source.part} of this puzzle?
            </AnswerField>
            <button type="submit" class="primary">
              Next
            </button>
            <button type="button" onClick={() => copy(Promise.resolve(turn.text))}>
              Copy the puzzle
            </button>
            <button type="button" onClick={onSingleClick("skip")}>
              Skip
            </button>
            <button type="button" onClick={onSingleClick("quit")}>
              Finish now
            </button>
          </form>
          {draft.isRefused && (
            <p class="refusal" role="alert">
              Type a number, or <code>none</code> if it finds no plan.
            </p>
          )}
        </>
      )}
      <Status job={job} />
      {turn?.type === "report" && <Report paragraphs={turn.report} />}
    </div>
  );
}
