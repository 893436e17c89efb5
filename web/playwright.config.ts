import { defineConfig } from "@playwright/test";
import { browserOptions } from "./tests/browser.ts";

export default defineConfig({
  testDir: "tests",
  testMatch: process.env.KUMITE_BENCH ? "speed.ts" : "*.spec.ts",
  // The studio itself takes every core.
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 120_000 },
  reporter: "list",
  use: { launchOptions: browserOptions, serviceWorkers: "block", actionTimeout: 120_000 },
});
