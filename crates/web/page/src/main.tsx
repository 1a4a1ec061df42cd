// The page: the puzzle's text, its answers, the picture and the tools.

import { render } from "preact";
import { BestPlans, PartAnswer } from "./answers";
import { PageContext, usePage } from "./context";
import { Editor } from "./editor";
import { useJob } from "./engine/job";
import { Stage } from "./stage";
import { usePageState } from "./state";
import { Tools } from "./tools/tools";
import { useWindowListener } from "./widgets/listener";
import { Refused } from "./widgets/messages";
import { type Part, sourceOf } from "./work";

const DAMAGED_LINK = {
  message: "this link is damaged, so its puzzle was not opened",
  help: "it may have been cut short when it was copied",
  place: null,
  remedies: [],
};

function App() {
  const page = usePageState();
  useWindowListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (
      page &&
      !event.defaultPrevented &&
      (event.ctrlKey || event.metaKey) &&
      !event.altKey &&
      ["z", "y"].includes(key)
    ) {
      event.preventDefault();
      (key === "y" || event.shiftKey ? page.redo : page.undo)();
    }
  });
  return (
    page && (
      <PageContext.Provider value={page}>
        <header>
          <div>
            <h1>Elevators and keys</h1>
            <p>
              Exact answers for Advent of Code 2016 day 11 and 2019 day 18, and why yours is off.
            </p>
          </div>
          <label class="switch">
            <input
              type="checkbox"
              checked={page.hidesAnswers}
              onChange={() => page.setView({ hidesAnswers: !page.hidesAnswers })}
            />
            Hide answers and hints
          </label>
        </header>
        {page.isLinkDamaged && <Refused refusal={DAMAGED_LINK} />}
        <Main />
        <footer>
          Nothing leaves your browser, which keeps your work for next time. The puzzles are Eric
          Wastl's; the samples are our own.
        </footer>
      </PageContext.Provider>
    )
  );
}

function Main() {
  const page = usePage();
  const { work, hidesAnswers } = page;
  const given = sourceOf(work);
  const reading = useJob(given && { type: "read", source: { ...given, part: 1 } });
  const overview = reading.shown;
  const solving = (part: Part) =>
    given && reading.value?.parts.includes(part)
      ? ({ type: "solve", source: { ...given, part } } as const)
      : null;
  const answers = { 1: useJob(solving(1)), 2: useJob(solving(2)) };
  const parts = overview?.parts ?? [];
  const part = parts.includes(work.part) ? work.part : (parts[0] ?? work.part);
  const source = given && { ...given, part };
  const answer = answers[part].value;
  const rules = overview?.rules;
  const extra = given?.extraPairs
    ? `, ${given.extraPairs} extra ${given.extraPairs === 1 ? "pair" : "pairs"}`
    : "";
  const isStandard = !rules || (rules.floors === 4 && rules.capacity === 2 && !extra);

  return (
    <main>
      <Editor reading={reading} />
      <section class="card centre" aria-label="The answers and the picture">
        <div class="answers">
          {parts.map((own) => (
            <PartAnswer
              part={own}
              job={answers[own]}
              isChosen={own === part}
              onChoose={() => page.edit({ part: own })}
            />
          ))}
        </div>
        <p class="note facts">
          {!isStandard && (
            <strong>{`Not the standard rules: ${rules.floors} floors, capacity ${rules.capacity}${extra}. `}</strong>
          )}
          {source && answer?.steps != null && <BestPlans source={source} />}
        </p>
        {(reading.refusal || !given) && (
          <p class="note empty">The picture appears as soon as the puzzle can be read.</p>
        )}
        {source && overview && (
          <Stage
            key={`${part} ${hidesAnswers} ${overview.identity}`}
            source={source}
            identity={overview.identity}
            answer={answer}
          />
        )}
      </section>
      {source && overview && <Tools source={source} overview={overview} />}
    </main>
  );
}

const root = document.getElementById("app");
if (root) {
  render(<App />, root);
}
