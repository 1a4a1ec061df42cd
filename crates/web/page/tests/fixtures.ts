// Opens the page from its file for each test, and fails the test on any request or script error.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";
import { PAGE, ROOT } from "../browser.mjs";

export const test = base.extend({
  page: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(PAGE)) {
        faults.push(request.url());
      }
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.goto(PAGE);
    await expect(counter(page)).toHaveText("0 / 31");
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** The JSON of one of the programs, which `cargo build` has made. */
export function run(program: string, words: string[], input = "") {
  const options = { cwd: ROOT, input, encoding: "utf8" } as const;
  return JSON.parse(
    spawnSync(`${ROOT}target/debug/${program}`, [...words, "--json"], options).stdout,
  );
}

export const input = (name: string) => readFileSync(`${ROOT}inputs/${name}`, "utf8");
export const puzzle = (page: Page) => page.getByRole("textbox", { name: "Your puzzle" });
export const answer = (page: Page, part: number) => page.locator(`output[data-part="${part}"]`);
export const counter = (page: Page) => page.locator(".stage .counter");
export const feedback = (page: Page) => page.locator(".feedback");
export const tools = (page: Page) => page.locator(".tools");
export const textbox = (page: Page, name: string) => page.getByRole("textbox", { name });
export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name }).first().click();

/** Puts `text` on the real clipboard, and pastes it over a `selection`, or at the end of the `box`. */
export async function paste(
  page: Page,
  text: string,
  box = puzzle(page),
  selection?: [number, number],
): Promise<void> {
  const source = await page.evaluateHandle((value) => {
    const area = Object.assign(document.createElement("textarea"), { value, wrap: "off" });
    document.body.append(area);
    area.focus();
    area.select();
    return area;
  }, text);
  await page.keyboard.press("Control+c");
  await source.evaluate((area) => area.remove());
  await box.focus();
  await box.evaluate((area: HTMLTextAreaElement, range) => {
    area.setSelectionRange(...(range ?? [area.value.length, area.value.length]));
  }, selection);
  await page.keyboard.press("Control+v");
}
