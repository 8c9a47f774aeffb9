import { cpSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./programs.ts";

export const CHECKOUT = join(import.meta.dirname, "../../..");
export const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
export const GRAPH = "public/locomotion.animgraph.json";
export const manifest = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));

const inFolder = (...parts) => join(process.env.ANIMGRAPH_TEST_FOLDER, ...parts);
export const tarball = (name = "animgraph") => inFolder(`${name}-${manifest.version}.tgz`);
export const gitUrl = () => `git+${pathToFileURL(inFolder("repository")).href}`;
export const tool = (name) => inFolder("games/node_modules/.bin", name);

/** A copy of `game/` that has installed the package, and imports it by this name. */
export function installGame(specifier, name = "@animgraph/runtime") {
  const game = mkdtempSync(inFolder("games/game-"));
  const sources = join(import.meta.dirname, "../game");
  for (const file of readdirSync(sources)) {
    writeFileSync(join(game, file), readFileSync(join(sources, file), "utf8").replaceAll("@animgraph/runtime", name));
  }
  for (const file of ["locomotion.animgraph.json", "ragdoll.animgraph.json", "mannequin.glb"]) {
    cpSync(join(CHECKOUT, "public/samples", file), join(game, "public", file));
  }
  writeFileSync(join(game, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(game, "npm", ...INSTALL, specifier);
  return game;
}

/** Builds one page as the game's only one. Gives what Vite warned of, and the source files that it bundled. */
export function buildPage(game, script) {
  writeFileSync(join(game, "index.html"), pageOf(script));
  const { stderr } = run(game, tool("vite"), "build", "--sourcemap");
  const assets = join(game, "dist/assets");
  const maps = readdirSync(assets).filter((file) => file.endsWith(".map"));
  return { stderr, sources: maps.flatMap((file) => JSON.parse(readFileSync(join(assets, file), "utf8")).sources) };
}

export function pageOf(script) {
  return `<!doctype html><link rel="icon" href="data:,"><canvas width="320" height="320"></canvas>
<script type="module" src="./${script}"></script>`;
}
