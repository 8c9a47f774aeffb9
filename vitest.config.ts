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

const sampleTests = "{src,editor/src,pipeline/src,runtime/src}/**/*.samples.test.ts";

// Loading the runtime afresh takes longer than most test files do, so they share their processes. Those that measure
// memory, mock something or use the editor's stores need a process that nothing else has run in. So do the viewport's,
// which register things with Babylon.js, and the fuzzer's.
const FOLDERS = ["src", "editor/src", "pipeline/src", "runtime/src", "scripts", "examples"];
const NEEDS_OWN_PROCESS = /(allocation|store|workspace|notices|\/player)\.ts"|queryObjects|\bvi\.(?!fn\()/;
const FOLDER_OF_OWN_PROCESSES = /^(editor\/src\/panels\/viewport\/scene|scripts\/fuzz)\//;
const tests = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`),
).filter((path) => /(?<!\.samples)\.test\.ts$/.test(path) && !path.includes("/node_modules/"));
const isolatedTests = tests.filter(
  (path) => FOLDER_OF_OWN_PROCESSES.test(path) || NEEDS_OWN_PROCESS.test(readFileSync(path, "utf8")),
);
const sharingTests = tests.filter((path) => !isolatedTests.includes(path));

export default defineConfig({
  resolve: { alias },
  plugins: [bindImports()],
  test: {
    testTimeout: 120_000,
    maxWorkers: "100%",
    // Tests count garbage once code is optimised, which must not wait for a busy machine to run a thread.
    execArgv: ["--no-concurrent-recompilation"],
    // Node loads the built runtime as a game's server would, and far sooner than Vitest.
    server: { deps: { external: [/\/runtime\/dist\//] } },
    projects: [
      { extends: true, test: { name: "unit", include: sharingTests, isolate: false } },
      { extends: true, test: { name: "unit-isolated", include: isolatedTests } },
      { extends: true, test: { name: "samples", include: [sampleTests] } },
    ],
  },
});
