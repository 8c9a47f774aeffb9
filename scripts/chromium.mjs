import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// The headless shell comes first, since it opens a page in half the time.
const PROGRAM_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
];

/**
 * The Chromium that tests run: the one that CHROMIUM_PATH names, else one on PATH, else Playwright's own.
 * @returns {string | undefined}
 */
export function locateChromium() {
  const setting = process.env.CHROMIUM_PATH;
  if (setting) {
    if (isProgram(setting)) return setting;
    throw new Error(`CHROMIUM_PATH is "${setting}", which is not a program. Point it at Chromium, or unset it.`);
  }
  return [...PROGRAM_NAMES.map(findOnPath), chromium.executablePath()].find((path) => path && isProgram(path));
}

/** @param {string} name */
export function findOnPath(name) {
  const fileName = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, fileName)).find(isProgram);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

// Chromium reads only the last list of this kind, so this one repeats those of Playwright's that tests rely on.
const DISABLED_FEATURES = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "MediaRouter",
  "OptimizationHints",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
  // Every new context would spend a second of processor time on the address bar's hidden pop-ups.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
];

/** For Playwright: a Chromium that draws WebGL in software, and so gives the same picture on any machine. */
export function launchOptions() {
  return {
    executablePath: locateChromium(),
    args: [
      "--disable-gpu",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      `--disable-features=${DISABLED_FEATURES.join(",")}`,
    ],
  };
}
