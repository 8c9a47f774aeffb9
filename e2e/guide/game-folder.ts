import { execFile, spawn } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import type { Sample } from "./code-samples.ts";

const CLI = resolve("dist/cli/main.js");
/** What the tutorial's steps export. `npm run docs:tutorial` writes it. */
export const TUTORIAL_GRAPH = "docs/tutorial.animgraph.json";

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "preserve",
    moduleDetection: "force",
    types: ["vite/client"],
    jsx: "react-jsx",
    strict: true,
    noUncheckedIndexedAccess: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

export const endMark = ({ place }: Sample) => `Reached the end of ${place}`;

/** Lays the samples out as a game. Inside this repository, it finds the built package in `node_modules`. */
export function writeGame(folder: string, samples: readonly Sample[]): void {
  function append(file: string, text: string) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    appendFileSync(join(folder, file), text);
  }
  cpSync("e2e/guide/scenes", join(folder, "src"), { recursive: true });
  for (const name of ["mannequin.glb", "mannequin-armed.glb", "combat.animgraph.json"]) {
    cpSync(`public/samples/${name}`, join(folder, "public", name));
  }
  cpSync("public/samples/third-person.animgraph.json", join(folder, "public/hero.animgraph.json"));
  cpSync(TUTORIAL_GRAPH, join(folder, "public/player.animgraph.json"));
  append("package.json", '{ "type": "module" }');
  append("tsconfig.json", JSON.stringify(TSCONFIG));
  append("index.html", '<!doctype html><link rel="icon" href="data:,">');
  for (const sample of samples) {
    if (sample.file) append(sample.file, sample.text);
    if (sample.language === "ts") append(sample.file!, `console.log(${JSON.stringify(endMark(sample))});\n`);
  }
}

export async function runNode(cwd: string, args: readonly string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

async function expectEditorServed(cwd: string, args: readonly string[]) {
  const env = { ...process.env, BROWSER: "none" };
  const editor = spawn(process.execPath, [CLI, ...args], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    let address: string | undefined;
    for await (const line of createInterface(editor.stdout)) {
      address = /http:\S+/.exec(line)?.[0];
      if (address) break;
    }
    expect(address).toBeDefined();
    expect(await (await fetch(address!)).text()).toContain("AnimGraph");
  } finally {
    editor.kill();
  }
}

/** Runs a line of a shell sample. Installing is tried by `test:package`, and this repository's scripts must exist. */
export async function runCommand(cwd: string, line: string): Promise<void> {
  const [program, name, ...args] = line.replace(/\s+#.*/, "").split(" ");
  if (program === "npx" && name === "animgraph") {
    await (args[0] === "edit" ? expectEditorServed(cwd, args) : runNode(cwd, [CLI, ...args]));
  } else if (program === "npm" && name === "install") {
    expect(args[0]).toMatch(/^@animgraph\/runtime@git\+/);
  } else {
    expect(program, `No test can run "${line}"`).toBe("npm");
    const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
    expect(Object.keys(scripts)).toContain(name === "run" ? args[0] : name);
  }
}
