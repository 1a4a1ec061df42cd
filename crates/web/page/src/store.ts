// What is saved, and where. Each tab has a record of its own, so no tab overwrites another's work.
//
// A reload opens the tab's own record, and a new tab starts from the newest one. The page also works
// in a browser that refuses to store anything; it then only forgets.

import type { Checked } from "./protocol";
import { FIRST_WORK, type Work } from "./work";

/** The key of every record begins with this. */
const KEY = "rtg-page-1";
const TAB_KEY = "rtg-tab";
/** These limits are in records and in characters. A browser stores about five million. */
const RECORDS = { count: 8, size: 3_000_000 };
const SAVED_STEPS = { count: 50, size: 200_000 };

export interface View {
  hidesAnswers: boolean;
  tool: string;
  /** A log's file is not saved, so its last verdict is, with the inputs that gave it. */
  fileVerdict: { inputs: string; checked: Checked } | null;
}

export interface State extends View {
  work: Work;
  /** Each step of the history holds the fields that it restores. The nearest step is the last. */
  past: Partial<Work>[];
  future: Partial<Work>[];
}

export interface Saved extends State {
  time: number;
}

const FIRST_STATE: Saved = {
  work: FIRST_WORK,
  past: [],
  future: [],
  hidesAnswers: false,
  tool: "",
  fileVerdict: null,
  time: 0,
};

function orElse<T>(fallback: T, work: () => T): T {
  try {
    return work();
  } catch {
    return fallback;
  }
}

/** A duplicated tab gets a copy of the session's store, so the key is kept there only between loads. */
function claimKey(): string {
  const key = sessionStorage.getItem(TAB_KEY) ?? `${KEY} ${Math.random()}`;
  sessionStorage.removeItem(TAB_KEY);
  addEventListener("pagehide", () => sessionStorage.setItem(TAB_KEY, key));
  return key;
}

const ownKey = orElse(KEY, claimKey);

function parse(text: string | null): Saved {
  const saved: Partial<Saved> = orElse({}, () => JSON.parse(text ?? "") ?? {});
  return { ...FIRST_STATE, ...saved, work: { ...FIRST_WORK, ...saved.work } };
}

/** The last of the `items`, without a gap, that are within the `limits`. */
function lastWithin<T>(items: T[], limits: { count: number; size: number }): T[] {
  let size = 0;
  const recent = items.slice(-limits.count);
  const tooMuch = recent.findLastIndex((item) => {
    size += JSON.stringify(item).length;
    return size > limits.size;
  });
  return recent.slice(tooMuch + 1);
}

/** The records of all tabs, the oldest first. */
function records(): { key: string; saved: Saved }[] {
  return orElse([], () => Object.keys(localStorage))
    .filter((key) => key.startsWith(KEY))
    .map((key) => ({ key, saved: parse(localStorage.getItem(key)) }))
    .sort((one, other) => one.saved.time - other.saved.time);
}

/** What other tabs have saved, open or closed, the newest first. */
export function otherTabs(): Saved[] {
  return records()
    .flatMap(({ key, saved }) => (key === ownKey ? [] : [saved]))
    .reverse();
}

/** This tab's state, or else the newest of any tab. Records past the limits are dropped. */
export function load(): State {
  const all = records();
  for (const { key } of all.slice(0, -Math.max(1, lastWithin(all, RECORDS).length))) {
    localStorage.removeItem(key);
  }
  const own = orElse(null, () => sessionStorage.getItem(KEY));
  const state = own === null ? (all.at(-1)?.saved ?? FIRST_STATE) : parse(own);
  orElse(undefined, () => sessionStorage.setItem(KEY, JSON.stringify(state)));
  return state;
}

export function save(state: State): void {
  const [past, future] = [state.past, state.future].map((steps) => lastWithin(steps, SAVED_STEPS));
  const text = JSON.stringify({ ...state, past, future, time: Date.now() });
  orElse(undefined, () => {
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(ownKey, text);
  });
}
