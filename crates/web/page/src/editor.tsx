// The puzzle's text, samples to start from, and a facility's rules.

import { usePage } from "./context";
import type { Job } from "./engine/job";
import { isLink } from "./link";
import type { Overview } from "./protocol";
import { OtherTabs } from "./tabs";
import { Notes, Refused, Status } from "./widgets/messages";
import { useShortFile } from "./widgets/short-file";
import { TextBox } from "./widgets/text";
import { newPuzzle, SAMPLES, SETTINGS, type Setting, settingFault } from "./work";

export function Editor({ reading }: { reading: Job<Overview> }) {
  const page = usePage();
  const { work, edit } = page;
  const settings = Object.keys(SETTINGS) as Setting[];
  const rules = reading.shown?.rules;
  // A setting may be why the puzzle was refused, so its field stays on show to be corrected.
  const showsRules = rules || settings.some((setting) => work[setting] !== "");

  const [fileRefusal, openFile] = useShortFile(work.text, (text) => edit(newPuzzle(text)));

  /** A link is opened. An untouched sample is replaced, unless a part of it is selected. */
  function takesPaste(pasted: string, selected: string): boolean {
    if (isLink(pasted)) {
      void page.open(pasted);
      return true;
    }
    const replaces =
      Object.values(SAMPLES).includes(work.text) && ["", work.text].includes(selected);
    if (replaces) {
      edit(newPuzzle(pasted));
    }
    return replaces;
  }

  return (
    <section class="card editor">
      <div class="row">
        <h2>Your puzzle</h2>
        <span class="extras">
          <button type="button" aria-disabled={page.past.length === 0} onClick={page.undo}>
            Undo
          </button>
          <button type="button" aria-disabled={page.future.length === 0} onClick={page.redo}>
            Redo
          </button>
        </span>
      </div>
      <nav class="samples" aria-label="Samples">
        {Object.entries(SAMPLES).map(([name, text]) => (
          <button
            type="button"
            aria-pressed={work.text === text}
            onClick={() => edit(newPuzzle(text))}
          >
            {name}
          </button>
        ))}
      </nav>
      <TextBox
        label="Your puzzle"
        takesStrayFiles
        placeholder="The first floor contains…  or  #####"
        text={work.text}
        place={reading.refusal?.place}
        onText={(text) => edit({ text }, "text")}
        onFile={openFile}
        takesPaste={takesPaste}
      />
      {fileRefusal && <Refused refusal={fileRefusal} />}
      <Status job={reading} />
      <Notes notes={reading.shown?.notes ?? []} />
      {showsRules && (
        <div class="rules">
          {settings.map((setting) => (
            <label>
              {SETTINGS[setting].label}
              <input
                inputMode="numeric"
                placeholder={String({ extraPairs: 0, ...rules }[setting] ?? "")}
                aria-invalid={Boolean(settingFault(work, setting))}
                value={work[setting]}
                onInput={(event) => edit({ [setting]: event.currentTarget.value }, setting)}
              />
            </label>
          ))}
        </div>
      )}
      {settings
        .flatMap((setting) => settingFault(work, setting) ?? [])
        .map((fault) => (
          <p class="refusal" role="alert">
            {fault}
          </p>
        ))}
      <OtherTabs />
    </section>
  );
}
