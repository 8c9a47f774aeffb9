import { type Browser, launch } from "puppeteer-core";
import { installDebianPackage, locateProgram } from "../programs.mjs";

const ADVICE = `This run needs Firefox, and none could be found or installed. Do one of these:
  sudo apt-get install firefox-esr        on Debian
  export FIREFOX_PATH=/path/to/firefox    if you have it already`;

/** Turns off all that Firefox does on the network by itself. The editor is served by address, so it needs no DNS. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.auto": false,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.update.enabled": false,
  "dom.push.connection.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.unified": false,
  "toolkit.telemetry.server": "",
};

function findFirefox(): string {
  const locate = () => locateProgram("FIREFOX_PATH", ["firefox-esr", "firefox"]);
  const path = locate() ?? (installDebianPackage("firefox-esr") ? locate() : undefined);
  if (!path) throw new Error(ADVICE);
  return path;
}

/** Starts a headless Firefox with a fresh profile, and installs one first if there is none. */
export function launchFirefox(downloadFolder: string): Promise<Browser> {
  const CHOSEN_FOLDER = 2;
  return launch({
    browser: "firefox",
    executablePath: findFirefox(),
    defaultViewport: { width: 1280, height: 720 },
    timeout: 120_000,
    // Without this, a release build ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: {
      ...OFFLINE,
      "browser.download.folderList": CHOSEN_FOLDER,
      "browser.download.dir": downloadFolder,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}
