// Replaying a plan, playing by hand, and links.

import { expect } from "@playwright/test";
import { PAGE } from "../browser.mjs";
import { answer, counter, feedback, input, press, puzzle, test } from "./fixtures";

test("the plan plays by itself unless less motion is asked for, and scrubs @chromium", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.reload();
  await expect(counter(page)).toHaveText(/^[1-9]\d* \/ 31/);
  await press(page, "Pause");
  await page.getByRole("slider").fill("31");
  await expect(page.getByRole("button", { name: /, floor 4$/, includeHidden: true })).toHaveCount(
    10,
  );
});

test("a facility's moves are refused, graded, hinted and undone", async ({ page }) => {
  await press(page, "argon microchip");
  await press(page, "Up");
  await expect(feedback(page)).toContainText("fries the argon microchip");
  await press(page, "argon microchip");
  await press(page, "argon generator");
  await press(page, "Up");
  await expect(feedback(page)).toHaveText("That lost 2 steps. 32 to go.");
  await page.locator(".stage").getByRole("slider").fill("0");
  await press(page, "Hint");
  await expect(feedback(page)).toHaveText("Hint: up argon generator, argon microchip");
  await page.keyboard.press("ArrowUp");
  await expect(feedback(page)).toHaveText("A best move. 30 to go.");
  await page.keyboard.press("Control+z");
  await expect(counter(page)).toHaveText("1 / 33");
});

test("keys that are pressed quickly all count, and the end has a verdict", async ({ page }) => {
  await puzzle(page).fill("#.@..a#");
  await expect(counter(page)).toHaveText("0 / 3");
  await page.locator(".stage").evaluate((stage) => {
    for (const key of ["Left", "Up", "Right", "Right", "Right", "Right"]) {
      stage.dispatchEvent(new KeyboardEvent("keydown", { key: `Arrow${key}`, bubbles: true }));
    }
  });
  await expect(feedback(page)).toHaveText("Solved in 5; the best is 3.");
  await page.getByLabel("Hide answers").check();
  await expect(feedback(page)).toHaveText("Solved in 5.");
  await press(page, "Start over");
  await expect(counter(page)).toHaveText("0 / 0");
});

test("an arrow key acts on what is shown, however soon it follows", async ({ page }) => {
  // The key is pressed as soon as the hint is in the document, before the browser has painted it.
  await page.locator(".stage").evaluate((stage) => {
    const observer = new MutationObserver(() => {
      if (stage.textContent.includes("Hint: up")) {
        observer.disconnect();
        stage.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true }));
      }
    });
    observer.observe(stage, { childList: true, subtree: true });
  });
  await press(page, "Hint");
  await expect(feedback(page)).toHaveText("A best move. 30 to go.");
});

test("a vault is played with the keyboard alone", async ({ page }) => {
  await puzzle(page).fill("#bA@.a#");
  await page.getByRole("button", { name: "Step left" }).press("Enter");
  await expect(feedback(page)).toContainText("door A is shut");
  await page.keyboard.press("ArrowRight");
  await expect(feedback(page)).toHaveText("A best move. 5 to go.");
  await page.getByRole("button", { name: "Fetch a" }).press("Enter");
  await expect(feedback(page)).toHaveText("A best move. 4 to go.");
  await page.keyboard.press("ArrowLeft");
  await expect(feedback(page)).toHaveText("A best move. 3 to go.");
});

test("with answers hidden, nothing gives them away", async ({ page }) => {
  await page.getByLabel("Hide answers").check();
  await press(page, "argon generator");
  await press(page, "Up");
  await expect(counter(page)).toHaveText("1 / 1");
  await expect(page.locator(".centre")).not.toContainText(/31|32|33|55|Hint/);
});

test("a link carries the position and hidden answers, and nothing private", async ({ page }) => {
  await puzzle(page).fill(`# my secret\n${input("vault-small.txt")}`);
  await press(page, "Part 2");
  await expect(counter(page)).toHaveText("0 / 190");
  await page.getByRole("slider").fill("39");
  await press(page, "Hint");
  await page.locator(".hint").waitFor();
  await press(page, "Copy link");
  const link = await page.getByLabel("The link").inputValue();
  expect(link).toMatch(/^#2:[\w-]+$/);
  await expect(page.locator(".share")).toContainText("The link is copied");

  await press(page, "Facility");
  await puzzle(page).focus();
  await page.keyboard.press("Control+v");
  await expect(counter(page)).toHaveText("39 / 190");

  await press(page, "Facility");
  await page.goto(`${PAGE}${link.replace(":", "%3A")}.`);
  await expect(counter(page)).toHaveText("39 / 190");
  await expect(puzzle(page)).toHaveValue(input("vault-small.txt"));
  await page.getByLabel("Hide answers").check();
  await press(page, "Copy link");
  const hiding = await page.getByLabel("The link").inputValue();
  await page.getByLabel("Hide answers").uncheck();
  await puzzle(page).fill("#a.@#");
  await page.goto(PAGE + link.slice(0, -9));
  await expect(page.getByRole("alert").first()).toContainText("damaged");
  await expect(answer(page, 1)).toHaveText("2");
  await page.goto(PAGE + hiding);
  await expect(answer(page, 1)).toHaveText("?");
});

// This link is never to be regenerated.
test("a link of version 1 still opens", async ({ page }) => {
  const fragment =
    "#1:H4sIAAAAAAACAzWMMQqAMBAE_7K2QbRNpT-wF4sziRoInpwRlJC_Gwu7nWV2E06-xDjohOjuCI1q7ruaKigsgVlO6P0KQcHQQcbH5-diCw3kP6NROEjKus0lBXqchR4ThGf-WoXNkfX7Wv7Fr1tEnvILuNHzz3wAAAA";
  await page.goto(page.url() + fragment);
  await expect(counter(page)).toHaveText("1 / 6");
});

// These links are never to be regenerated.
for (const [name, fragment, shown] of [
  [
    "a low diagram in a link of version 1 keeps its four floors",
    "#1:H4sIAAAAAAACA4WNsQrDIBiEX0VulhI7umVoOhW6pxl-jAXBqhiFBPHd-2foXG65g-_uGrZYs7HQDcXuBRrTVVxOvcKkxE2MdzE-IPH2MeYNOlTvJQwlMq4cv8zVTE9yJzFIJMo8pTo7T4ddoeeG1WVriouBT2riSVfsh_l5kGrp8h-w9C9B0WGRrQAAAA",
    "2 / 3",
  ],
  [
    "short prose in a link of version 1 keeps its four floors",
    "#1:H4sIAAAAAAACAzWOwQqDMBBEfyXsOYj2mA_ouXfrYYlbXUg3YV2hIv67kba3meExMzssedVIEHYw-hgEuKec1XXBoTMWN5GQomX1vyDOXJqnfLFbcJJtZpka8PC6sgWCrCl5iFgwsm1_X-sVH8gX0XooqHWuO6pKuNEIod9hZKVonKUeWUutZKN35fvWd8MxHCe3rQ3asAAAAA",
    "1 / 3",
  ],
  [
    "floors without labels in a link of version 1 go from the ground up",
    "#1:H4sIAAAAAAACA6tWKs4vLUpOVbKqVipJrShRslJydFdw9FVwdldw9o3J0wMjJ3cFJ18lHaW0nPz8omIlq7zSnBwdpeTEgsTkzJJKGB-ovSgxIDETpMJAR6kgsQhonGEtkJWTWJmaomQVHVsLAKv5QyRwAAAA",
    "0 / 15",
  ],
  [
    "a low diagram in a link of version 2 has the height that it draws",
    "#2:H4sIAAAAAAACA6tWKs4vLUpOVbKqVipJrShRslJyM1LQA8GYPDdDBVcFR3cFR18lHaW0nPz8omIlq7zSnBwdpeTEgsTkzJJKGB-otSgxIDETpMJAR6kgsQholGEtkJWTWJmaomQVHVsLAIwlgodsAAAA",
    "0 / 1",
  ],
] as const) {
  test(name, async ({ page }) => {
    await page.goto(page.url() + fragment);
    await expect(counter(page)).toHaveText(shown);
  });
}
