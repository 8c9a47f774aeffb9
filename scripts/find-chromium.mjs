// Makes sure that the browser tests have a Chromium, and installs one if they do not.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { findOnPath, locateChromium } from "./chromium.mjs";

const ADVICE = `The browser tests need Chromium, and none could be found or installed. Do one of these:
  sudo apt-get install chromium-headless-shell   on Debian
  npx playwright install --with-deps chromium    on any system that Playwright supports
  export CHROMIUM_PATH=/path/to/chrome           if you have Chrome or Chromium already`;

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(program, args, { stdio: "inherit", env }).status === 0;
}

function installDebianPackage() {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return undefined;
  console.log("Installing the chromium-headless-shell package with apt-get.");
  // One unreachable source fails the update, while the others may still serve the package.
  run("apt-get", ["update"]);
  return run("apt-get", ["install", "--yes", "--no-install-recommends", "chromium-headless-shell"])
    ? locateChromium()
    : undefined;
}

function installPlaywrightBuild() {
  console.log("Installing Playwright's Chromium.");
  const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
  return run(process.execPath, [cli, "install", "--no-shell", "chromium"]) ? locateChromium() : undefined;
}

try {
  const path = locateChromium() ?? installDebianPackage() ?? installPlaywrightBuild();
  if (!path) throw new Error(ADVICE);
  console.log(`Using ${path}`);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
