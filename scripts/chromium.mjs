import { chromium } from "@playwright/test";
import { isProgram, locateProgram } from "./programs.mjs";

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
  return locateProgram("CHROMIUM_PATH", PROGRAM_NAMES) ?? [chromium.executablePath()].find(isProgram);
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

/** The same with WebGPU, also in software. A WebGPU canvas loses its device unless the page is composited with Vulkan. */
export function webGpuLaunchOptions() {
  const options = launchOptions();
  const software = ["--use-webgpu-adapter=swiftshader", "--use-angle=swiftshader", "--use-vulkan=swiftshader"];
  const kept = options.args.filter((flag) => flag !== "--disable-gpu");
  return { ...options, args: [...kept, "--enable-unsafe-webgpu", "--enable-features=Vulkan", ...software] };
}
