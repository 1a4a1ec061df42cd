// The answers and the tools, against what the programs say.

import { readdirSync } from "node:fs";
import { expect } from "@playwright/test";
import { ROOT } from "../browser.mjs";
import { answer, counter, input, press, puzzle, run, test } from "./fixtures";

test("every puzzle in inputs/ gets the answers of solve", async ({ page }) => {
  const names = readdirSync(`${ROOT}inputs`).filter((name) => name.endsWith(".txt"));
  expect(names.length).toBeGreaterThan(10);
  for (const name of names) {
    await puzzle(page).fill("");
    await expect(page.getByRole("alert")).toContainText("empty");
    await puzzle(page).fill(input(name));
    for (const { part, steps, reason } of run("solve", [`inputs/${name}`]).parts) {
      await expect(answer(page, part)).toHaveText(
        reason ? new RegExp(escaped(reason)) : `${steps}`,
      );
    }
  }
});

const escaped = (text: string) => text.replace(/\W/g, "\\$&");

test("the rules can be changed", async ({ page }) => {
  await page.getByLabel("Floors").fill("6");
  await page.getByLabel("Capacity").fill("3");
  await page.getByLabel("Extra pairs").fill("4");
  const flags = ["--floors=6", "--capacity=3", "--extra-pairs=4"];
  const [{ steps }] = run("solve", ["inputs/facility.txt", ...flags]).parts;
  await expect(counter(page)).toHaveText(`0 / ${steps}`);
});

test("a file can be opened, in UTF-16 too", async ({ page }) => {
  const buffer = Buffer.from(`\ufeff${input("vault.txt")}`, "utf16le");
  await page
    .getByLabel("Your puzzle, from a file")
    .setInputFiles({ name: "input.txt", mimeType: "text/plain", buffer });
  await expect(answer(page, 1)).toHaveText(`${run("solve", ["inputs/vault.txt"]).parts[0].steps}`);
});

test("a file can be dropped anywhere", async ({ page }) => {
  await page
    .getByRole("heading")
    .first()
    .evaluate((heading) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["#a..@#"], "input.txt"));
      heading.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    });
  await expect(answer(page, 1)).toHaveText("3");
});

test("a file can be dragged in from the desktop @chromium", async ({ page, context }) => {
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [`${ROOT}inputs/two-elements.txt`], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  }
  await expect(answer(page, 1)).toHaveText("11");
});

test("a mistake in the text is marked where it is", async ({ page }) => {
  await puzzle(page).fill("#####\n#a@?#\n#####");
  await expect(page.getByRole("alert")).toContainText("Line 2, column 4");
  await expect(page.locator(".editor .text-box mark")).toHaveText("?");
});

test("a path gets the verdict of verify, beside a better one", async ({ page }) => {
  for (const [name, list] of [
    ["two-elements.txt", "up TM\ndown TM\nup TM"],
    ["two-elements.txt", "up TM\nup ZM"],
    ["vault-detour.txt", "c, b, a"],
  ] as const) {
    await puzzle(page).fill(input(name));
    await page.getByRole("textbox", { name: "Your path" }).fill(list);
    await expect(page.locator(".tools .prose")).toContainText(
      run("verify", [`inputs/${name}`, "-"], list).reason,
    );
    await expect(page.locator(".side-by-side figure")).toHaveCount(2);
  }
});

test("a rejected number gets the candidates of --explain", async ({ page }) => {
  await press(page, "My number was rejected");
  await page.getByLabel("What did your program give").fill("32");
  const [{ explanations }] = run("solve", ["inputs/facility.txt", "--explain=32"]).parts;
  await expect(page.locator(".tools .doubtful")).toHaveText(
    explanations.map((name: string) => new RegExp(name)),
  );
});

test("the questions find a program that is off by one", async ({ page }) => {
  await press(page, "My number was rejected");
  await press(page, "Ask me");
  await page.getByLabel("Question 1:").fill("many");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Type a number");
  const report = page.locator(".interview .prose");
  for (let number = 1; ; number++) {
    const field = page.getByLabel(`Question ${number}:`);
    await expect(field.or(report)).toBeVisible();
    if (await report.isVisible()) {
      break;
    }
    const [{ steps }] = run("solve", ["-"], await page.locator(".puzzle").innerText()).parts;
    await field.fill(steps ? `${steps + 1}` : "none");
    await page.keyboard.press("Enter");
  }
  await expect(report).toContainText("off-by-one");
});

test("the charts show the counts of enumerate and --compare", async ({ page }) => {
  await press(page, "States by depth");
  const { total } = run("enumerate", ["inputs/facility.txt"]);
  await expect(page.locator("figcaption")).toContainText(
    `${total.toLocaleString("en")} states in all`,
  );
  await press(page, "Algorithms");
  const { expanded } = run("solve", ["inputs/facility.txt", "--algorithm=bfs"]).parts[0].stats;
  await expect(page.locator(".bars li", { hasText: "BFS" })).toContainText(
    `${expanded.toLocaleString("en")} states`,
  );
});

test("a search that is stopped is set apart, and an unsafe start has none", async ({ page }) => {
  await press(page, "Algorithms");
  await press(page, "Full vault");
  await expect(page.locator(".stopped", { hasText: "BFS" })).toContainText("stopped");
  await puzzle(page).fill("F2 AG\nF1 E AM BG BM");
  await expect(page.locator(".tools .refusal")).toContainText("unsafe start");
});

test("the number of best plans is that of --count-plans", async ({ page }) => {
  await puzzle(page).fill(input("two-elements.txt"));
  const [{ optimal_plans }] = run("solve", ["inputs/two-elements.txt", "--count-plans"]).parts;
  await expect(page.locator(".facts")).toHaveText(`There are ${optimal_plans} best plans.`);
});

test("an illegal move is drawn, with the items at fault ringed", async ({ page }) => {
  await puzzle(page).fill(input("two-elements.txt"));
  await page.getByRole("textbox", { name: "Your path" }).fill("up ZM");
  await expect(page.locator(".at-fault")).toHaveText(["TG", "ZM"]);
  await expect(page.locator(".tools .prose")).toContainText("Legal moves from there");
});

test("a log gets the verdict of verify --visits", async ({ page }) => {
  const log = "visit 0 E1 (2,1) (3,1)\nvisit 1 E2 (2,1) (3,2)\n";
  await puzzle(page).fill(input("two-elements.txt"));
  await press(page, "Check my search");
  await page.getByRole("textbox", { name: "Your log" }).fill(log);
  const { fault, line } = run("verify", ["inputs/two-elements.txt", "-", "--visits"], log);
  await expect(page.locator(".tools .prose")).toContainText(`${fault} on line ${line}`);
});

test("three searches are watched a state at a time", async ({ page }) => {
  await puzzle(page).fill("#b.@.a#");
  await press(page, "Watch the searches");
  await press(page, "Next state");
  await expect(page.locator(".tools figcaption")).toHaveText([
    /g = 1, h = 0, f = 1/,
    /g = 1, h = 5, f = 6/,
    /g = 1, h = 5, f = 6/,
  ]);
});
