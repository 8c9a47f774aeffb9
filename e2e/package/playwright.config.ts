import { defineConfig } from "@playwright/test";
import { launchOptions } from "../../scripts/chromium.mjs";

export default defineConfig({
  outputDir: "../../test-results/package",
  globalSetup: "./support/setup.ts",
  retries: 0,
  workers: 1,
  // An install from git fetches the toolchain and builds everything.
  timeout: 900_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { viewport: { width: 640, height: 480 }, screenshot: "only-on-failure", launchOptions: launchOptions() },
});
