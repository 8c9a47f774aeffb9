import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium.mjs";

const port = Number(process.env.E2E_PORT ?? 4173);
const server = process.env.E2E_DEV === "1" ? "vite" : "vite preview";
const sampleTests = "*.samples.spec.ts";
const gameTests = "*.games.spec.ts";
// These install the package and need no server, so they have a configuration of their own.
const packageTests = "**/e2e/package/**";

// A test's page lives for seconds, so V8 would spend more on optimising and collecting than it could win back.
const SHORT_LIVED_PAGES = [
  "--invocation-count-for-maglev=10000",
  "--invocation-count-for-turbofan=50000",
  "--min-semi-space-size=32",
  "--initial-old-space-size=256",
  "--single-threaded-gc",
  "--no-concurrent-sparkplug",
];
const browser = launchOptions();
const editorBrowser = { ...browser, args: [...browser.args, `--js-flags=${SHORT_LIVED_PAGES.join(" ")}`] };

export default defineConfig({
  testDir: "e2e",
  outputDir: `test-results/${port}`,
  retries: 0,
  // Software WebGL fills the cores by itself, so more workers than this only wait.
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    {
      name: "editor",
      testMatch: "*.spec.ts",
      testIgnore: [sampleTests, gameTests, packageTests],
      use: { launchOptions: editorBrowser },
    },
    { name: "games", testMatch: gameTests },
    { name: "samples", testMatch: sampleTests },
  ],
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 1280, height: 720 },
    colorScheme: "dark",
    screenshot: "only-on-failure",
    launchOptions: browser,
  },
  webServer: {
    command: `npx ${server} --config e2e/support/vite.config.ts --host 127.0.0.1 --port ${port} --strictPort`,
    url: `http://127.0.0.1:${port}`,
  },
});
