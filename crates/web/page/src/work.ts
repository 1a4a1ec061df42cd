// All that a reader has put into the page, as one value. Everything on show is derived from it.

import facility from "../../../../inputs/facility.txt";
import twoPairs from "../../../../inputs/two-elements.txt";
import vault from "../../../../inputs/vault.txt";
import smallVault from "../../../../inputs/vault-small.txt";
import type { Attempt, Source } from "./protocol";

export const SAMPLES = {
  Facility: facility,
  "Two pairs": twoPairs,
  "Small vault": smallVault,
  "Full vault": vault,
};

/** The most characters in a text box. A browser gets sluggish with more. */
export const LONGEST_TEXT = 1 << 20;

/** A facility's settings, each with its label and its range. */
export const SETTINGS = {
  floors: { label: "Floors", least: 2, most: 8 },
  capacity: { label: "Capacity", least: 1, most: 8 },
  extraPairs: { label: "Extra pairs", least: 0, most: 9_000_000 },
};

export type Setting = keyof typeof SETTINGS;
export type Part = Source["part"];

/** The moves played on the puzzle with this `identity`. They are kept while another is shown. */
export interface Game {
  identity: string;
  moves: Attempt[];
}

/** Each field is kept as it was typed. A setting that is empty is automatic. */
export interface Work extends Record<Setting, string> {
  text: string;
  part: Part;
  games: Partial<Record<Part, Game>>;
  list: string;
  log: string;
  /** A log that is in a file, in place of the `log`. The file itself is kept only until a reload. */
  logFile: { name: string; id: number } | null;
  /** How the positions of a facility are written in the `list` and the log. */
  listFormats: string[];
  logAnswer: string;
  number: string;
  /** The answers to the questions, for each kind of puzzle and part. */
  replies: Record<string, string[]>;
}

/** Changes the work. Typing in one `field` without a pause is undone as a whole. */
export type Edit = (change: Partial<Work>, field?: string) => void;

/** A `change` with what follows from it: a solver's answers go when their puzzle does. */
export function completed(work: Work, change: Partial<Work>): Partial<Work> {
  const puzzleFields = ["text", "part", ...Object.keys(SETTINGS)] as (keyof Work)[];
  const isAnother = puzzleFields.some((name) => name in change && change[name] !== work[name]);
  return isAnother ? { logAnswer: "", number: "", ...change } : change;
}

/** The fields for a new puzzle. The settings of the one before are cleared. */
export function newPuzzle(text: string) {
  return { text, floors: "", capacity: "", extraPairs: "", part: 1 as Part };
}

export const FIRST_WORK: Work = {
  ...newPuzzle(facility),
  games: {},
  list: "",
  log: "",
  logFile: null,
  listFormats: [],
  logAnswer: "",
  number: "",
  replies: {},
};

/** What is wrong with a setting of `work`, if anything is. */
export function settingFault(work: Work, setting: Setting): string | undefined {
  const { label, least, most } = SETTINGS[setting];
  const typed = work[setting].trim();
  const isValid = typed === "" || (/^\d+$/.test(typed) && least <= +typed && +typed <= most);
  return isValid
    ? undefined
    : `${label} has to be a whole number from ${least} to ${most}, or empty.`;
}

/** The puzzle to ask about, or `null` while a setting is at fault. */
export function sourceOf(work: Work): Source | null {
  const settings = Object.keys(SETTINGS) as Setting[];
  if (settings.some((setting) => settingFault(work, setting))) {
    return null;
  }
  const number = (setting: Setting) => (work[setting].trim() === "" ? null : Number(work[setting]));
  const { text, part } = work;
  return {
    text,
    part,
    floors: number("floors"),
    capacity: number("capacity"),
    extraPairs: number("extraPairs") ?? 0,
  };
}
