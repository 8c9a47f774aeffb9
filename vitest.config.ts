import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { bindImports } from "./scripts/bind-imports.ts";

// Tests are outside the type checker's project, so Vite would not apply its paths to them.
const { compilerOptions } = JSON.parse(readFileSync("tsconfig.json", "utf8")) as {
  compilerOptions: { paths: Record<string, [string]> };
};
const alias = Object.entries(compilerOptions.paths).map(([name, [path]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: resolve(path),
}));

const tests = "{src,editor/src,pipeline/src,runtime/src,scripts,examples}/**/*.test.ts";
const sampleTests = "{src,editor/src,pipeline/src,runtime/src}/**/*.samples.test.ts";

// Loading the runtime afresh takes longer than most test files do, so these share their processes. Those that measure
// memory, mock something or use the editor's stores need a process that nothing else has run in.
const STATELESS_FOLDERS = ["runtime/src", "pipeline/src", "src/samples"];
const NEEDS_OWN_PROCESS = /allocation\.ts"|queryObjects|store\.ts"|\bvi\./;
const sharingTests = STATELESS_FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
).filter((path) => /(?<!\.samples)\.test\.ts$/.test(path) && !NEEDS_OWN_PROCESS.test(readFileSync(path, "utf8")));

export default defineConfig({
  resolve: { alias },
  plugins: [bindImports()],
  test: {
    testTimeout: 120_000,
    maxWorkers: "100%",
    // Tests count garbage once code is optimised, which must not wait for a busy machine to run a thread.
    execArgv: ["--no-concurrent-recompilation"],
    projects: [
      { extends: true, test: { name: "unit", include: sharingTests, isolate: false } },
      { extends: true, test: { name: "unit-isolated", include: [tests], exclude: [sampleTests, ...sharingTests] } },
      { extends: true, test: { name: "samples", include: [sampleTests] } },
    ],
  },
});
