// No work is lost.

import { gzipSync } from "node:zlib";
import { expect, type Page } from "@playwright/test";
import { PAGE } from "../browser.mjs";
import {
  answer,
  counter,
  feedback,
  input,
  paste,
  press,
  puzzle,
  run,
  test,
  textbox,
} from "./fixtures";

async function rideUp(page: Page): Promise<void> {
  await press(page, "argon generator");
  await press(page, "Up");
  await expect(counter(page)).toHaveText("1 / 33");
}

test("a reload keeps the puzzle, the game and the hidden answers", async ({ page }) => {
  await puzzle(page).fill("#.@..a#");
  await press(page, "Step right");
  await expect(counter(page)).toHaveText("1 / 3");
  await page.getByLabel("Hide answers").check();
  await page.reload();
  await expect(counter(page)).toHaveText("1 / 1");
  await expect(answer(page, 1)).toHaveText("?");
});

test("a game outlasts the other part, an empty line and a sample", async ({ page }) => {
  await rideUp(page);
  await press(page, "Part 2");
  await expect(counter(page)).toHaveText("0 / 55");
  await press(page, "Part 1");
  await press(page, "Part 1");
  await puzzle(page).fill(`${input("facility.txt")}\n`);
  await expect(counter(page)).toHaveText("1 / 33");
  await press(page, "Small vault");
  await expect(counter(page)).toHaveText("0 / 306");
  await expect(feedback(page)).toBeEmpty();
  await press(page, "Undo");
  await expect(counter(page)).toHaveText("1 / 33");
  await expect(page.getByRole("button", { name: "Undo" }).first()).toBeFocused();
});

test("a pasted puzzle replaces the sample and its rules, but a line is added", async ({ page }) => {
  await page.getByLabel("Capacity").fill("3");
  await expect(page.locator(".facts")).toContainText("capacity 3");
  await paste(page, `${input("two-elements.txt")}\n`);
  await expect(answer(page, 1)).toHaveText("11");
  await paste(page, "# mine");
  await expect(puzzle(page)).toHaveValue(`${input("two-elements.txt")}\n# mine`);
});

test("a setting that is no whole number in range has a message and no answer", async ({ page }) => {
  for (const [label, text] of [
    ["Extra pairs", "1.000"],
    ["Floors", "9"],
  ] as const) {
    await page.getByLabel(label).fill(text);
    await expect(page.getByRole("alert")).toContainText(`${label} has to be`);
    await expect(answer(page, 1)).toHaveCount(0);
    await page.getByLabel(label).fill("");
    await expect(answer(page, 1)).toHaveText("31");
  }
});

test("a picture is refused, and the same file can be opened twice", async ({ page }) => {
  const open = (text: string) =>
    page
      .getByLabel("Your puzzle, from a file")
      .setInputFiles({ name: "file", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
  await open("\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
  await expect(page.getByRole("alert")).toContainText("no text");
  await expect(puzzle(page)).toHaveValue(input("facility.txt"));
  for (const _ of ["once", "twice"]) {
    await open("#a.@#");
    await expect(answer(page, 1)).toHaveText("2");
    await press(page, "Facility");
  }
});

test("the answers to the questions can be taken back, and steal no focus", async ({ page }) => {
  await press(page, "My number was rejected");
  await press(page, "Ask me");
  await page.getByLabel("Question 1:").fill("1,234");
  await page.keyboard.press("Enter");
  await page.getByLabel("Question 2:").waitFor();
  await page.getByLabel("Extra pairs").pressSequentially("12", { delay: 100 });
  await expect(page.getByLabel("Extra pairs")).toHaveValue("12");
  await press(page, "Algorithms");
  await page.reload();
  await press(page, "My number was rejected");
  await press(page, "Back");
  await expect(page.getByLabel("Question 1:")).toHaveValue("1,234");
});

test("the address and the page agree, through links, edits and Back", async ({ page }) => {
  const source = { text: "#a.@#", floors: null, capacity: null, extraPairs: 0, part: 1 };
  await page.goto(
    `${PAGE}#2:${gzipSync(JSON.stringify({ source, played: [] })).toString("base64url")}`,
  );
  await expect(answer(page, 1)).toHaveText("2");
  await puzzle(page).fill("#a...@#");
  await page.reload();
  await expect(answer(page, 1)).toHaveText("4");
  await page.evaluate(() => history.back());
  await expect(answer(page, 1)).toHaveText("2");
  await page.goto(`${PAGE}#top`);
  await expect(answer(page, 1)).toHaveText("4");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a typo far down is marked in view, with advice for the page", async ({ page }) => {
  const height = (await puzzle(page).boundingBox())?.height;
  await puzzle(page).fill(`${"\n".repeat(80)}The first floor contains a tin genrator.`);
  await expect(page.locator(".editor .text-box mark")).toBeInViewport();
  expect((await puzzle(page).boundingBox())?.height).toBe(height);
  await puzzle(page).fill("AG AM CG CM\n.\n.\nBG BM");
  await expect(page.getByRole("alert")).toContainText("Read it as");
  await expect(page.getByRole("alert")).not.toContainText(/`|--/);
  await press(page, "Read it as ground-first");
  const [{ steps }] = run(
    "solve",
    ["-", "--format=ground-first"],
    "AG AM CG CM\n.\n.\nBG BM",
  ).parts;
  await expect(answer(page, 1)).toHaveText(`${steps}`);
});

test("after a reload with a large log, Undo takes back one change at a time", async ({ page }) => {
  await puzzle(page).fill("#.@..a#");
  await press(page, "Check my search");
  await textbox(page, "Your log").fill(`visit 0 @ keys=\n${"x".repeat(300_000)}`);
  await press(page, "Step right");
  await expect(counter(page)).toHaveText("1 / 3");
  await press(page, "Step right");
  await expect(counter(page)).toHaveText("2 / 3");
  await page.reload();
  await press(page, "Undo");
  await expect(counter(page)).toHaveText("1 / 3");
});

test("a refused move changes nothing, and the board's Undo takes back only moves", async ({
  page,
}) => {
  await puzzle(page).fill("#.@..a#");
  for (const step of [1, 2]) {
    await press(page, "Step right");
    await expect(counter(page)).toHaveText(`${step} / 3`);
  }
  await page.getByRole("slider").fill("0");
  for (let held = 0; held < 5; held++) {
    await press(page, "Step up");
  }
  await expect(feedback(page)).toContainText("wall");
  await press(page, "Undo");
  await expect(counter(page)).toHaveText("1 / 3");
  await press(page, "Undo move");
  await page.getByRole("button", { name: "Undo move" }).dispatchEvent("click");
  await expect(counter(page)).toHaveText("0 / 3");
  await expect(puzzle(page)).toHaveValue("#.@..a#");
});

test("two tabs keep their own work, also once they are closed", async ({ page, context }) => {
  await puzzle(page).fill("#a.@#");
  const second = await context.newPage();
  await second.goto(PAGE);
  await puzzle(second).fill("#a...@#");
  await expect(answer(second, 1)).toHaveText("4");
  await second.close();
  await page.reload();
  await expect(answer(page, 1)).toHaveText("2");
  await puzzle(page).fill("#a..@#");
  await page.getByText("Work from other tabs").click();
  await expect(page.locator(".tabs button")).toHaveCount(1);
  await press(page, "#a...@#");
  await expect(answer(page, 1)).toHaveText("4");
});

test("a slow move keeps the board, its zoom and every key", async ({ page }) => {
  await puzzle(page).fill("#.@.....a#");
  await press(page, "Zoom");
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, message: unknown) {
      const delay = JSON.stringify(message).includes('"withPlan":true') ? 3000 : 0;
      setTimeout(() => send.call(this, message), delay);
    };
  });
  await page.keyboard.press("ArrowRight");
  await expect(feedback(page)).toContainText("Cancel");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(counter(page)).toHaveText("3 / 3");
  await expect(feedback(page)).toHaveText("A best move. 3 to go.");
  await expect(page.locator(".zoomed")).toBeVisible();
});

// The page of version 0.2.0 saved this, and it is never to be regenerated.
const SAVED_BY_0_2_0 = String.raw`{"work":{"text":"#.@..a#","floors":"","capacity":"","extraPairs":"","part":1,"games":{"1":{"identity":"#.@..a#\n","moves":[{"robot":1,"heading":"right"}]}},"list":"a","log":"visit 0 @ keys=","logAnswer":"5","number":"","replies":{}},"past":[{"text":"The first floor contains an argon generator and an argon-compatible microchip.\nThe second floor contains a bismuth generator, a cerium generator, a neon generator and a radon generator.\nThe third floor contains a bismuth-compatible microchip, a cerium-compatible microchip and a neon-compatible microchip.\nThe fourth floor contains a radon-compatible microchip.\n","floors":"","capacity":"","extraPairs":"","part":1,"games":{},"list":"","log":"","logAnswer":"","number":"","replies":{}},{"text":"#.@..a#","floors":"","capacity":"","extraPairs":"","part":1,"games":{},"list":"","log":"","logAnswer":"","number":"","replies":{}},{"text":"#.@..a#","floors":"","capacity":"","extraPairs":"","part":1,"games":{},"list":"a","log":"","logAnswer":"","number":"","replies":{}},{"text":"#.@..a#","floors":"","capacity":"","extraPairs":"","part":1,"games":{},"list":"a","log":"visit 0 @ keys=","logAnswer":"","number":"","replies":{}},{"text":"#.@..a#","floors":"","capacity":"","extraPairs":"","part":1,"games":{},"list":"a","log":"visit 0 @ keys=","logAnswer":"5","number":"","replies":{}}],"future":[],"hidesAnswers":false,"tool":"Check my search"}`;

test("work that 0.2.0 saved opens whole, with its history", async ({ page }) => {
  await page.evaluate((saved) => {
    sessionStorage.clear();
    localStorage.setItem("rtg-page-1", saved);
  }, SAVED_BY_0_2_0);
  await page.reload();
  await expect(counter(page)).toHaveText("1 / 3");
  await expect(textbox(page, "Your log")).toHaveValue("visit 0 @ keys=");
  await expect(page.getByLabel("Your solver's answer")).toHaveValue("5");
  await press(page, "Check my path");
  await expect(textbox(page, "Your path")).toHaveValue("a");
  await press(page, "Undo");
  await expect(counter(page)).toHaveText("0 / 3");
});
