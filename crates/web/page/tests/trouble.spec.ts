// Long searches, too little memory, too much text, and markup.

import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { PAGE } from "../browser.mjs";
import { answer, counter, input, paste, press, puzzle, test } from "./fixtures";

const MARKUP = "<img src=x onerror=alert(1)><b>";

function link(text: string, rest = {}, played: unknown[] = []): string {
  const source = { text, floors: null, capacity: null, extraPairs: 0, part: 1, ...rest };
  return `${PAGE}#1:${gzipSync(JSON.stringify({ source, played })).toString("base64url")}`;
}

test("a long search shows progress, can be cancelled, and ends at the memory limit", async ({
  page,
}) => {
  await page.goto(link(input("facility.txt"), { floors: 8, extraPairs: 9_000_000 }));
  await expect(page.locator(".status").first()).toContainText("states so far");
  await press(page, "Cancel");
  await expect(page.locator(".status").first()).toContainText("Cancelled");
  await expect(answer(page, 2)).toContainText("the memory limit was reached");
  await expect(puzzle(page)).toHaveValue(input("facility.txt"));
  await page.goto(link(input("two-elements.txt")));
  await expect(answer(page, 1)).toHaveText("11");
});

test("a worker that dies gets a message, and the next request a new one", async ({ page }) => {
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (this: Worker, message: unknown) {
      if (JSON.stringify(message).includes("#a..@#")) {
        this.dispatchEvent(new Event("error"));
      } else {
        send.call(this, message);
      }
    };
  });
  await puzzle(page).fill("#a..@#");
  await expect(page.getByRole("alert")).toContainText("ran out of memory");
  await expect(puzzle(page)).toHaveValue("#a..@#");
  await puzzle(page).fill("#a.@#");
  await expect(counter(page)).toHaveText("0 / 2");
});

test("a huge paste is refused, and the text stays", async ({ page }) => {
  await paste(page, "#".repeat(1_100_000));
  await expect(page.getByRole("alert")).toContainText("too much");
  await expect(puzzle(page)).toHaveValue(input("facility.txt"));
});

test("a link with impossible contents gets a message", async ({ page }) => {
  for (const [address, message] of [
    [link("#".repeat(50_000_000)), "damaged"],
    [link("#a.@#", {}, [{ robot: 1, heading: "up" }]), "a wall is in the way"],
    [link("#a.@#", { floors: 1e9 }), "from 2 to 8"],
  ] as const) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("markup in a name, a path or a link stays text", async ({ page }) => {
  await page.getByRole("textbox", { name: "Your path" }).fill(`up ${MARKUP}`);
  await expect(page.locator(".tools .refusal")).toContainText(MARKUP);
  await puzzle(page).fill(`The first floor contains a ${MARKUP} generator.`);
  await expect(page.locator(".editor .refusal")).toContainText("<");
  await expect(page.locator("img, b")).toHaveCount(0);
  await page.goto(link(`${MARKUP}\n\n#a.@#`));
  await expect(page.locator(".editor")).toContainText("Note: ");
  await expect(page.locator("img, b")).toHaveCount(0);
});
