// Every screen, on a laptop and on a phone: accessible, within the width, and fit for a finger.

import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { counter, feedback, press, test, textbox, tools } from "./fixtures";

async function inspect(page: Page, name: string, width: number): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    width,
  );
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0]?.html}`)).toEqual([]);
}

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 375, height: 553 },
]) {
  test(`each screen is sound at ${viewport.width} px`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await press(page, "Hint");
    await page.getByRole("textbox", { name: "Your path" }).fill("up AM");
    await page.locator(".at-fault").first().waitFor();
    await inspect(page, "facility", viewport.width);
    for (const [tool, shown] of [
      ["Check my search", "textarea"],
      ["Watch the searches", "figure"],
      ["States by depth", ".bars"],
      ["Algorithms", ".bars"],
    ] as const) {
      await press(page, tool);
      await page.locator(`.tools ${shown}`).first().waitFor();
      await inspect(page, tool, viewport.width);
    }
    await press(page, "My number was rejected");
    await press(page, "Full vault");
    await press(page, "Ask me");
    await press(page, "Part 2");
    await expect(counter(page)).toHaveText("0 / 2938");
    await press(page, "Hint");
    await page.locator(".hint").waitFor();
    await inspect(page, "vault", viewport.width);
  });
}

test("the reason for a refused move is on the first screen of a laptop", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await press(page, "Full vault");
  await expect(counter(page)).toHaveText("0 / 6080");
  await press(page, "Step up");
  await page.keyboard.press("ArrowUp");
  await expect(feedback(page)).toContainText("wall");
  await expect(feedback(page)).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: "Hint" })).toBeInViewport({ ratio: 1 });
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, viewport: { width: 375, height: 700 } });

  test("an item is large enough to tap, and rides @chromium", async ({ page }) => {
    const item = page.getByRole("button", { name: "argon generator" });
    expect((await item.boundingBox())?.width).toBeGreaterThanOrEqual(44);
    await item.tap();
    await page.getByRole("button", { name: "Up" }).tap();
    await expect(counter(page)).toHaveText("1 / 33");
  });
});

test.describe("on a small phone", () => {
  test.beforeEach(({ page }) => page.setViewportSize({ width: 375, height: 553 }));
  const whole = { ratio: 0.99 };
  const toTop = (page: Page, selector: string) =>
    page.locator(selector).evaluate((element) => element.scrollIntoView());

  test("a whole game has its board, verdict and buttons in view, and they stay put", async ({
    page,
  }) => {
    await press(page, "Two pairs");
    await expect(counter(page)).toHaveText("0 / 11");
    await toTop(page, ".stage");
    const up = page.getByRole("button", { name: "Up" });
    const place = await up.boundingBox();
    /** Playwright's own click may scroll, which a finger does not. */
    async function tap(name: string): Promise<void> {
      const box = await page.getByRole("button", { name }).boundingBox();
      await (box && page.mouse.click(box.x + box.width / 2, box.y + box.height / 2));
    }
    async function expectVerdict(verdict: RegExp): Promise<void> {
      await expect(feedback(page)).toHaveText(verdict);
      for (const part of [".feedback", ".stage .facility", ".stage .controls"]) {
        await expect(page.locator(part)).toBeInViewport(whole);
      }
      expect(await up.boundingBox()).toEqual(place);
    }
    await tap("zinc microchip");
    await tap("Up");
    await expectVerdict(/fries/);
    for (let left = 10; left >= 0; left--) {
      await tap("Hint");
      const hint = await page.locator(".hint").innerText();
      await tap(hint.startsWith("Hint: up") ? "Up" : "Down");
      await expectVerdict(left > 0 ? new RegExp(`best move. ${left} to go`) : /Solved in 11/);
    }
  });

  test("seven pairs on six floors are drawn whole", async ({ page }) => {
    await page.getByLabel("Floors").fill("6");
    await press(page, "Part 2");
    await expect(page.locator(".stage .item")).toHaveCount(14);
    await expect(page.locator(".stage .floor")).toHaveCount(6);
    await toTop(page, ".stage");
    await expect(page.locator(".stage .facility")).toBeInViewport(whole);
  });

  test("the zoom opens on the robot", async ({ page }) => {
    await press(page, "Full vault");
    await press(page, "Zoom");
    await toTop(page, ".stage");
    await expect(page.locator(".zoomed .robot")).toBeInViewport(whole);
  });

  test("the searches have their buttons beside their first board", async ({ page }) => {
    await press(page, "Watch the searches");
    await toTop(page, ".replays");
    await expect(tools(page).locator("figure").first()).toBeInViewport(whole);
    await expect(page.getByRole("button", { name: "Next state" })).toBeInViewport(whole);
  });

  test("a picture in a report does not wrap", async ({ page }) => {
    await press(page, "Check my search");
    await textbox(page, "Your log").fill(
      "visit 0 E1 (1,1) (2,3) (2,3) (2,3) (2,4)\nvisit 1 E4 (4,4)x5\n",
    );
    const rows = tools(page).locator(".prose p", { hasText: /^ *F\d / });
    await rows.first().waitFor();
    const heights = await rows.evaluateAll((all) => all.map((row) => row.clientHeight));
    expect(Math.max(...heights)).toBeLessThan(20);
  });

  test("the arrow keys scroll a fresh page", async ({ page }) => {
    await page.locator(".stage").scrollIntoViewIfNeeded();
    const before = await page.evaluate(() => scrollY);
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
    await expect(feedback(page)).toBeEmpty();
  });
});
