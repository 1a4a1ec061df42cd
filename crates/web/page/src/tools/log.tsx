// The verdict on a search's log. A file is streamed to the worker, and is never held as text.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { usePage } from "../context";
import { useJob } from "../engine/job";
import { AnswerField } from "../widgets/answer-field";
import { Notes, Report, Status } from "../widgets/messages";
import { TextBox } from "../widgets/text";
import { Formats } from "./formats";
import type { ToolProps } from "./tool";

const LOGS = {
  facility: "visit 0 E1 (1,1) (2,3)\nvisit 1 E2 (2,2) (2,3) h=8\n\n…or any position on one line",
  vault: "visit 0 @ keys=\nvisit 14 b keys=b\n\n…or cells, like (2,7) keys=b",
};

/** The files that were opened since the page was loaded, by the `id` in the work. */
const files = new Map<number, File>();

export function CheckLog({ source, overview }: ToolProps) {
  const { work, edit, hidesAnswers, fileVerdict, setView } = usePage();
  const { log, logFile, logAnswer: answer, listFormats: formats } = work;
  const typed = useMemo(() => (log.trim() ? new Blob([log]) : undefined), [log]);
  const file = logFile ? files.get(logFile.id) : typed;
  const request = { type: "log", source, answer, formats } as const;
  const job = useJob(file ? request : null, file);

  const inputs = JSON.stringify([request, hidesAnswers, logFile]);
  const checked = job.value ?? (fileVerdict?.inputs === inputs ? fileVerdict.checked : undefined);
  useLayoutEffect(() => {
    if (logFile && job.value) {
      setView({ fileVerdict: { inputs, checked: job.value } });
    }
  }, [job.value]);

  function open(opened: File): void {
    const id = Math.random();
    files.set(id, opened);
    edit({ log: "", logFile: { name: opened.name, id } });
  }

  const falseLine = checked?.falseLine;
  return (
    <>
      <p>
        Have your solver print <code>visit COST STATE</code> for each state of part {source.part}{" "}
        that it takes from its queue. The first line that cannot be right is shown.
      </p>
      <TextBox
        label="Your log"
        placeholder={LOGS[overview.kind]}
        text={log}
        place={logFile ? null : (job.refusal?.place ?? falseLine)}
        onText={(log) => edit({ log, logFile: null }, "log")}
        onFile={open}
      />
      {logFile && (
        <p class="log-file">
          The log is <strong>{logFile.name}</strong>.
          {!file && !checked && " The page does not keep it, so open it again to have it checked."}
        </p>
      )}
      <AnswerField text={answer} onText={(logAnswer) => edit({ logAnswer }, "logAnswer")}>
        Your solver's answer, if it gave one
      </AnswerField>
      <Formats names={overview.listFormats} />
      <Status job={job} />
      {falseLine && (
        <p class="refusal false-line">
          Line {falseLine.line}:{" "}
          <code>
            <mark>{falseLine.marked}</mark>
            {falseLine.after}
          </code>
        </p>
      )}
      <div aria-live="polite">{checked && <Report paragraphs={checked.report} />}</div>
      <Notes notes={checked?.notes ?? []} />
    </>
  );
}
