// The page's state: the work, its history for undo, and the view. It is saved on each change.
//
// An address with a link always shows that link's position, and an address without one shows what
// was saved. So the first change after opening a link goes on to the plain address. A reload then
// keeps the change, and the Back button returns to the link.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fromLink, isLink } from "./link";
import { load, type State, save, type View } from "./store";
import { useWindowListener } from "./widgets/listener";
import { completed, type Edit, type Work } from "./work";

const MOST_UNDOS = 200;
const TYPING_PAUSE_MS = 1500;

export interface Page extends State {
  isLinkDamaged: boolean;
  edit: Edit;
  /** The work as it is now, which may be newer than this render. */
  latestWork(): Work;
  setView(view: Partial<View>): void;
  undo(): void;
  redo(): void;
  /** Opens a link, or the code that stands for one. */
  open(link: string): Promise<void>;
}

/** The values in `work` of the fields that a `change` would really change. */
function overwritten(work: Work, change: Partial<Work>): Partial<Work> {
  const differs = (name: keyof Work) =>
    name in change &&
    change[name] !== work[name] &&
    JSON.stringify(change[name]) !== JSON.stringify(work[name]);
  return Object.fromEntries(Object.entries(work).filter(([name]) => differs(name as keyof Work)));
}

/** The `state` after a `change`. If that `continues` the last one, both are undone together. */
function changed(state: State, change: Partial<Work>, continues = false): State {
  const whole = completed(state.work, change);
  const undo = overwritten(state.work, whole);
  if (Object.keys(undo).length === 0) {
    return state;
  }
  const past = continues
    ? [...state.past.slice(0, -1), { ...undo, ...state.past.at(-1) }]
    : [...state.past.slice(-MOST_UNDOS), undo];
  return { ...state, work: { ...state.work, ...whole }, past, future: [] };
}

/** The page's state, or `null` while the link in its address is being opened. */
export function usePageState(): Page | null {
  const [state, setState] = useState(load);
  const [isOpening, setOpening] = useState(isLink(location.hash));
  const [isLinkDamaged, setLinkDamaged] = useState(false);
  // Two events can come before one render, so each change starts from the latest state.
  const latest = useRef(state);
  const typing = useRef({ field: "", time: 0 });

  function show(next: State): void {
    latest.current = next;
    setState(next);
  }

  function commit(next: State): void {
    if (isLink(location.hash)) {
      history.pushState(null, "", location.pathname + location.search);
    }
    setLinkDamaged(false);
    show(next);
    save(next);
  }

  /** The state with a `link` opened, or `null` if the link is damaged. */
  async function linked(link: string): Promise<State | null> {
    const opened = await fromLink(link);
    setLinkDamaged(opened === null);
    const old = latest.current;
    return (
      opened && {
        ...changed(old, opened.work),
        hidesAnswers: old.hidesAnswers || opened.hidesAnswers,
      }
    );
  }

  async function followAddress(): Promise<void> {
    const hash = location.hash;
    const next = isLink(hash) ? await linked(hash) : load();
    if (next && hash === location.hash) {
      show(next);
    }
    setOpening(false);
  }

  useLayoutEffect(() => void (isOpening && followAddress()), []);
  useWindowListener("hashchange", ({ oldURL }) => {
    if (isLink(location.hash) || isLink(new URL(oldURL).hash)) {
      void followAddress();
    }
  });

  function step(from: "past" | "future", to: "past" | "future"): void {
    const old = latest.current;
    const change = old[from].at(-1);
    typing.current.field = "";
    if (change) {
      commit({
        ...old,
        work: { ...old.work, ...change },
        [from]: old[from].slice(0, -1),
        [to]: [...old[to], overwritten(old.work, change)],
      });
    }
  }

  const edit: Edit = (change, field = "") => {
    const old = latest.current;
    const time = performance.now();
    const continuesTyping =
      field !== "" &&
      field === typing.current.field &&
      time - typing.current.time < TYPING_PAUSE_MS;
    const next = changed(old, change, continuesTyping);
    if (next !== old) {
      typing.current = { field, time };
      commit(next);
    }
  };

  const page: Page = {
    ...state,
    isLinkDamaged,
    edit,
    latestWork: () => latest.current.work,
    setView: (view) => commit({ ...latest.current, ...view }),
    undo: () => step("past", "future"),
    redo: () => step("future", "past"),
    open: (link) => linked(link).then((next) => void (next && commit(next))),
  };
  return isOpening ? null : page;
}
