import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { run } from "./programs.ts";
import { CHECKOUT, INSTALL } from "./projects.ts";

const GAME_TOOLS = [
  "vite",
  "typescript",
  "three",
  "@types/three",
  "react",
  "react-dom",
  "@types/react",
  "@react-three/fiber",
  "@vitejs/plugin-react",
  "@babylonjs/core",
  "@babylonjs/havok",
  "@babylonjs/loaders",
  "babylonjs-gltf2interface",
];

/** A repository of the files as they are now, committed or not. */
function snapshot(folder) {
  const listed = run(CHECKOUT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").stdout;
  for (const file of listed.split("\0").filter((each) => each && existsSync(join(CHECKOUT, each)))) {
    cpSync(join(CHECKOUT, file), join(folder, file));
  }
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--all");
  const settings = ["user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false"];
  run(folder, "git", ...settings.flatMap((each) => ["-c", each]), "commit", "--quiet", "--no-verify", "-m", "Snapshot");
}

/** Makes what there is to install. Vite and the engines are installed once, in the folder above every game. */
export default function setup() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "animgraph-package-")));
  process.env.ANIMGRAPH_TEST_FOLDER = folder;
  mkdirSync(join(folder, "repository"));
  snapshot(join(folder, "repository"));
  run(CHECKOUT, "npm", "pack", "--pack-destination", folder);
  run(CHECKOUT, "npm", "pack", "--workspace", "runtime", "--pack-destination", folder);

  const games = join(folder, "games");
  mkdirSync(games);
  writeFileSync(join(games, "package.json"), "{}");
  const { packages } = JSON.parse(readFileSync(join(CHECKOUT, "package-lock.json"), "utf8"));
  run(games, "npm", ...INSTALL, ...GAME_TOOLS.map((name) => `${name}@${packages[`node_modules/${name}`].version}`));
  return () => rmSync(folder, { recursive: true, force: true });
}
