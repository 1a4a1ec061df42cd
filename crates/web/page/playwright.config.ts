import { defineConfig } from "@playwright/test";
import { findChromium, findFirefox } from "./browser.mjs";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../../target/page/test-results",
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: findChromium() } } },
    {
      // This channel drives a stock Firefox, through WebDriver BiDi. Playwright 1.66 sends it a
      // command that Firefox ESR does not know yet, so package.json names an earlier version.
      name: "firefox",
      // Through BiDi, Playwright can neither tap, nor drag a file, nor change a media feature.
      grepInvert: /@chromium/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: {
          executablePath: findFirefox(),
          firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
        },
      },
    },
  ],
});
