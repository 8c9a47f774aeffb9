// Installs the dependencies unless they already match the lock file. It runs first, so it may use only Node itself.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ version?: string, optional?: boolean, link?: boolean }} LockedPackage */

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * @param {string} folder
 * @param {LockedPackage} locked
 */
function isInstalled(folder, locked) {
  const manifest = join(root, folder, "package.json");
  // Optional packages are mostly binaries for other platforms.
  if (!existsSync(manifest)) return locked.optional === true;
  return locked.link === true || JSON.parse(readFileSync(manifest, "utf8")).version === locked.version;
}

function isUpToDate() {
  // npm writes this file last, so an interrupted install lacks it.
  if (!existsSync(join(root, "node_modules", ".package-lock.json"))) return false;
  /** @type {{ packages: Record<string, LockedPackage> }} */
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  return Object.entries(packages).every(
    ([folder, locked]) => !folder.includes("node_modules/") || isInstalled(folder, locked),
  );
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`AnimGraph needs Node 20.19 or later, and this is ${process.versions.node}. Install a newer Node.`);
  process.exitCode = 1;
} else if (!isUpToDate()) {
  console.log("Installing dependencies.");
  // The flags undo NODE_ENV=production and `npm run --silent`. The shell is for Windows, where npm is a batch file.
  const command = "npm ci --ignore-scripts --include=dev --loglevel=warn";
  process.exitCode = spawnSync(command, { cwd: root, stdio: "inherit", shell: true }).status ?? 1;
}
