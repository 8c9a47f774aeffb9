// Finds and installs the programs that tests run.
import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string} name */
function findOnPath(name) {
  const fileName = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, fileName)).find(isProgram);
}

/**
 * The program that an environment variable names, or else the first of these names on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function locateProgram(variable, names) {
  const setting = process.env[variable];
  if (!setting) return names.map(findOnPath).find(Boolean);
  if (isProgram(setting)) return setting;
  throw new Error(`${variable} is "${setting}", which is not a program. Point it at the browser, or unset it.`);
}

/**
 * Returns whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(program, args, { stdio: "inherit", env }).status === 0;
}

/**
 * Returns whether it could, which takes root and apt-get.
 * @param {string} name
 */
export function installDebianPackage(name) {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return false;
  console.log(`Installing the ${name} package with apt-get.`);
  // One unreachable source fails the update, while the others may still serve the package.
  run("apt-get", ["update"]);
  return run("apt-get", ["install", "--yes", "--no-install-recommends", name]);
}
