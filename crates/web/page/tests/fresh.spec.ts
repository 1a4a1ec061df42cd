// What is on show belongs to the inputs as they are now.

import { expect, type Page } from "@playwright/test";
import { PAGE } from "../browser.mjs";
import { answer, counter, input, paste, press, puzzle, test, textbox, tools } from "./fixtures";

test("a paste replaces an untouched sample, and is otherwise ordinary", async ({ page }) => {
  await paste(page, "#####\n#a..#\n#####");
  await expect(page.getByRole("alert")).toContainText("robot");
  await expect(answer(page, 1)).toHaveCount(0);
  await puzzle(page).fill("F4\nF3 AG\nF2 BG\nF1 E AM BM");
  await paste(page, "F2 BG BM\nF1 E AM", puzzle(page), [9, 25]);
  await expect(puzzle(page)).toHaveValue("F4\nF3 AG\nF2 BG BM\nF1 E AM");
});

test("a verdict goes with its log, and a solver's answer with its puzzle", async ({ page }) => {
  await puzzle(page).fill("#a.@#");
  await press(page, "Check my search");
  await textbox(page, "Your log").fill("visit 0 @ keys=\nvisit 2 a keys=a\n");
  await page.getByLabel("Your solver's answer").fill("2");
  await expect(tools(page)).toContainText("Consistent");
  await puzzle(page).fill("#a..@#");
  await expect(page.getByLabel("Your solver's answer")).toHaveValue("");
  await press(page, "Undo");
  await expect(tools(page)).toContainText("Consistent");
  await paste(page, "no visit\n".repeat(150_000), textbox(page, "Your log"));
  await expect(tools(page).getByRole("alert")).toContainText("no line of the log");
  await expect(tools(page)).not.toContainText("Consistent");
});

test("a copied link goes with its position", async ({ page }) => {
  await puzzle(page).fill("#.@..a#");
  await press(page, "Step left");
  await expect(counter(page)).toHaveText("1 / 5");
  await press(page, "Copy link");
  await page.getByLabel("The link").waitFor();
  await press(page, "Start over");
  await press(page, "Step right");
  await expect(counter(page)).toHaveText("1 / 3");
  await expect(page.getByLabel("The link")).toHaveCount(0);
});

test("neither Ctrl+Z nor a double click moves a reply to another question", async ({ page }) => {
  await press(page, "My number was rejected");
  await press(page, "Ask me");
  await page.getByLabel("Question 1:").fill("9");
  await page.keyboard.press("Enter");
  await page.getByLabel("Question 2:").fill("7");
  await page.keyboard.press("Control+z");
  await expect(page.getByLabel("Question 2:")).toHaveValue("");
  await press(page, "Skip");
  await page.getByLabel("Question 3:").waitFor();
  await page.getByRole("button", { name: "Skip" }).evaluate((button) => {
    button.dispatchEvent(new MouseEvent("click", { detail: 2 }));
  });
  await press(page, "Back");
  await page.getByLabel("Question 2:").waitFor();
});

test("hidden answers are in no tool, until a button shows them", async ({ page }) => {
  await page.getByLabel("Hide answers").check();
  await textbox(page, "Your path").fill("up AG AM");
  await expect(tools(page)).toContainText("Incomplete");
  await expect(tools(page)).not.toContainText(/best|30/);
  await press(page, "Algorithms");
  await press(page, "Show the answers");
  await expect(tools(page)).toContainText("the optimum is 31");
});

/** A linear congruential generator: each call picks one of the `choices`. */
function picker(seed: number): <T>(...choices: T[]) => T {
  let state = seed;
  return <T>(...choices: T[]) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[(state >>> 16) % choices.length] as T;
  };
}

/** The text and the fields of the page, without the list of other tabs. */
function shown(page: Page): Promise<string> {
  return page.evaluate(() => {
    const fields = document.querySelectorAll<HTMLInputElement>("textarea, input:not([type])");
    const names = [...document.querySelectorAll(".item, .robot")].map(
      (piece) => `${piece.ariaLabel} ${piece.getAttribute("style")}`,
    );
    const parts = document.querySelectorAll<HTMLElement>(".editor > :not(.tabs), .centre, .tools");
    const texts = [...parts].map((part) => part.textContent);
    return [...texts, ...names, ...[...fields].map((field) => field.value)].join("\n");
  });
}

/** Counts the requests that the page is waiting for. */
function countRequests(): void {
  const send = Worker.prototype.postMessage;
  const busy = new Set<Worker>();
  Worker.prototype.postMessage = function (this: Worker, message: object) {
    if ("request" in message) {
      busy.add(this);
      this.addEventListener("message", ({ data }) => "reply" in data && busy.delete(this));
    }
    send.call(this, message);
  };
  const end = Worker.prototype.terminate;
  Worker.prototype.terminate = function (this: Worker) {
    busy.delete(this);
    end.call(this);
  };
  Object.assign(window, { busy });
}

async function settle(page: Page): Promise<void> {
  await page.waitForFunction(async () => {
    const isIdle = () => (window as unknown as { busy: Set<Worker> }).busy.size === 0;
    const wasIdle = isIdle();
    await new Promise((resolve) => setTimeout(resolve, 50));
    return wasIdle && isIdle();
  });
}

test("after each of many random actions, a fresh page shows the same", async ({
  page,
  context,
}) => {
  await context.addInitScript(countRequests);
  await page.reload();
  const fresh = await context.newPage();
  await fresh.emulateMedia({ reducedMotion: "reduce" });
  await fresh.goto(PAGE);
  const pick = picker(7);
  const texts = [input("two-elements.txt"), "#b.A.@..a#", "#a..#", "F2 AG\nF1 E AM"];
  /** Presses a button of the stage or the editor, if it is there. */
  const click = (name: string) =>
    page.getByRole("button", { name }).evaluateAll((all: HTMLElement[]) => all[0]?.click());
  const move = async () => {
    await click("Hint");
    await settle(page);
    await click(pick("↑ Up", "↑ Up", "↓ Down"));
    await click(pick("Step left", "Step right", "Step up", "Fetch a"));
  };
  const actions = {
    paste: () => paste(page, pick(...texts, "\n")),
    edit: () => puzzle(page).fill(pick(...texts)),
    sample: () => click("Two pairs"),
    path: async () => {
      const box = textbox(page, "Your path");
      await ((await box.isVisible()) && box.fill(pick("up TM", "a, b", "b")));
    },
    move,
    moveAgain: move,
    undo: () => click(pick("Undo", "Undo", "Redo", "Undo move")),
    reload: () => page.reload(),
    part: () => click(pick("Part 1", "Part 2")),
    hide: () => page.getByLabel("Hide answers").click(),
    setting: async () => {
      const field = page.getByLabel(pick("Floors", "Capacity"));
      await ((await field.isVisible()) && field.fill(pick("", "5", "3", "x")));
    },
  };
  for (let turn = 0; turn < 40; turn++) {
    const [name, act] = pick(...Object.entries<() => Promise<unknown>>(actions));
    await page.bringToFront();
    await act();
    await settle(page);
    const isRefused = await page.locator(".feedback .refusal").isVisible();
    // A refused move is not saved, so its message is all that a fresh page lacks.
    await (isRefused && page.reload());
    await fresh.evaluate(() => sessionStorage.clear());
    await fresh.reload();
    await settle(fresh);
    await expect(async () => {
      expect(await shown(page), `turn ${turn}: ${name}`).toBe(await shown(fresh));
    }).toPass({ timeout: 20_000 });
  }
});
