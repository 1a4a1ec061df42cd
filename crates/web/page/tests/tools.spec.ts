// Faults are drawn where they are, real input is taken, and the lesson can be seen.

import { spawnSync } from "node:child_process";
import { expect } from "@playwright/test";
import { ROOT } from "../browser.mjs";
import { answer, feedback, input, press, puzzle, run, test, textbox, tools } from "./fixtures";

test("an illegal walk is drawn with what stops it, and a wasteful leg is marked", async ({
  page,
}) => {
  /** The cells of the maze's one row that have the mark of blame above their trail. */
  const blamedCells = () =>
    page
      .locator(".tools canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement) => {
        const side = canvas.height;
        const cells = Array.from({ length: canvas.width / side }, (_, cell) => cell);
        const pixel = (cell: number) =>
          canvas.getContext("2d")?.getImageData((cell + 0.5) * side, side / 6, 1, 1).data;
        return cells.filter((cell) => pixel(cell)?.[3]);
      });
  await puzzle(page).fill("#c.B.a..@...b.#");
  await textbox(page, "Your path").fill("a, c");
  await expect(tools(page).getByRole("img", { name: "What is in the way" })).toBeVisible();
  await expect.poll(blamedCells).toEqual([4, 5]);
  await textbox(page, "Your path").fill("a, b, c");
  await expect.poll(blamedCells).toEqual([5, 6, 7, 8]);
  await press(page, "Step up");
  await expect(feedback(page)).toContainText("wall");
});

test("a log's false line is quoted and marked", async ({ page }) => {
  await press(page, "Two pairs");
  await press(page, "Check my search");
  await textbox(page, "Your log").fill("visit 0 E1 (2,1) (3,1)\nvisit 1 E2 (2,1) (3,2)\n");
  await expect(tools(page).locator("mark")).toHaveText(Array(2).fill("visit 1 E2 (2,1) (3,2)"));
});

test("a log of over 10 MiB is checked, and only its name and verdict are kept", async ({
  page,
}) => {
  const flags = ["--part=1", "--algorithm=bfs", "--no-symmetry", "--trace=-"];
  const options = { cwd: ROOT, maxBuffer: 1 << 28, encoding: "utf8" } as const;
  const trace = spawnSync(`${ROOT}target/debug/solve`, ["inputs/facility.txt", ...flags], options);
  const lines = trace.stdout.split("\n").filter((line) => line.startsWith("visit"));
  const padded = lines.flatMap((line) => [line, `queue: ${"-".repeat(40)}`]).join("\n");
  const log = `${padded}\nvisit 1 E4 (4,4)x5\n`;
  expect(log.length).toBeGreaterThan(10 << 20);
  const { verdict, visits } = run("verify", ["inputs/facility.txt", "-", "--visits"], log);
  await press(page, "Check my search");
  await page
    .getByLabel("Your log, from a file")
    .setInputFiles({ name: "bfs.log", mimeType: "text/plain", buffer: Buffer.from(log) });
  for (const _ of ["opened", "reloaded"]) {
    await expect(tools(page)).toContainText(
      new RegExp(`bfs.log.*${verdict}.*checked: ${visits}`, "is"),
    );
    await page.reload();
  }
  await page.getByLabel("Your solver's answer").fill("33");
  await expect(tools(page)).toContainText("open it again");
  await expect(tools(page).locator(".prose")).toHaveCount(0);
});

test("a button says how a list is read", async ({ page }) => {
  const list = "[1, 2, 1, 3, 1]\n[2, 2, 2, 3, 1]";
  await press(page, "Two pairs");
  await textbox(page, "Your path").fill(list);
  await expect(tools(page)).toContainText(
    run("verify", ["inputs/two-elements.txt", "-"], list).reason,
  );
  await page.getByText("Positions are read as").click();
  await press(page, "counts");
  await expect(tools(page).getByRole("alert")).toContainText("position");
});

test("all three searches finish on the sample of two pairs, and show why A* does least", async ({
  page,
}) => {
  await press(page, "Two pairs");
  await press(page, "Watch the searches");
  await expect(page.locator(".lesson")).toContainText("Here h is the trips");
  await press(page, "Next state");
  await expect(tools(page).locator("figcaption").last()).toContainText(/The limit is \d+/);
  await tools(page).getByRole("slider").press("End");
  await expect(tools(page).locator("figcaption")).toHaveText(Array(3).fill(/reached the goal/));
  await expect(tools(page).locator("figcaption").nth(1)).toContainText(/Waiting: \d+ with f/);
});

test("the algorithms are sorted within each unit, and the best is named", async ({ page }) => {
  await puzzle(page).fill(input("vault-loops.txt"));
  await press(page, "Algorithms");
  await expect(page.locator(".group")).toHaveCount(3);
  await expect(tools(page)).not.toContainText("astar");
  const group = page.locator(".group").first();
  const counts = await group.locator("li:not(.stopped) > :last-child").allInnerTexts();
  const states = counts.map((text) => Number.parseInt(text.replaceAll(",", ""), 10));
  expect(states).toEqual([...states].sort((one, other) => one - other));
  await expect(group.locator(".lesson")).toContainText(/No search did less than (ID)?A\* with/);
});

test("counts say what they count, and one is singular", async ({ page }) => {
  await page.getByLabel("Extra pairs").fill("1");
  await expect(page.locator(".facts")).toContainText("1 extra pair.");
  await puzzle(page).fill("#.@#");
  await page.getByLabel("Extra pairs").fill("");
  await expect(answer(page, 1)).toHaveText("0");
  await press(page, "States by depth");
  await expect(page.locator("figcaption")).toContainText(/^1 state in all.*from key to key/);
});
