// Makes sure that the browser tests have a Chromium, and installs one if they do not.
import { createRequire } from "node:module";
import { locateChromium } from "./chromium.mjs";
import { installDebianPackage, run } from "./programs.mjs";

const ADVICE = `The browser tests need Chromium, and none could be found or installed. Do one of these:
  sudo apt-get install chromium-headless-shell   on Debian
  npx playwright install --with-deps chromium    on any system that Playwright supports
  export CHROMIUM_PATH=/path/to/chrome           if you have Chrome or Chromium already`;

function installDebianBuild() {
  return installDebianPackage("chromium-headless-shell") ? locateChromium() : undefined;
}

function installPlaywrightBuild() {
  console.log("Installing Playwright's Chromium.");
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  return run(process.execPath, [cli, "install", "--no-shell", "chromium"]) ? locateChromium() : undefined;
}

try {
  const path = locateChromium() ?? installDebianBuild() ?? installPlaywrightBuild();
  if (!path) throw new Error(ADVICE);
  console.log(`Using ${path}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
