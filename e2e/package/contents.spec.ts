import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { attempt } from "./support/programs.ts";
import { buildPage, CHECKOUT, installGame, manifest, tarball, tool } from "./support/projects.ts";

// The Vite plugin, like the CLI, is in the root package alone.
const runtimeManifest = structuredClone(manifest);
delete runtimeManifest.exports["./vite"];
delete runtimeManifest.peerDependencies.vite;
delete runtimeManifest.peerDependenciesMeta.vite;

const entries = Object.keys(runtimeManifest.exports).filter((entry) => entry !== "./package.json");
const specifierOf = (entry) => `@animgraph/runtime${entry.slice(1)}`;

for (const name of ["animgraph", "animgraph-runtime"]) {
  test(`publint finds nothing in ${name}`, async () => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball(name))).buffer };
    const { messages, pkg } = await publint({ pack, strict: true });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });
}

test.describe("the runtime's own package", () => {
  let game;
  const installed = (...parts) => join(game, "node_modules/@animgraph/runtime", ...parts);
  test.beforeAll(() => {
    game = installGame(tarball("animgraph-runtime"));
  });

  test("has the root's entry points, dependencies and licence", () => {
    const own = JSON.parse(readFileSync(installed("package.json"), "utf8"));
    expect(own.exports).toEqual(JSON.parse(JSON.stringify(runtimeManifest.exports).replaceAll("./runtime/", "./")));
    for (const key of ["version", "dependencies", "peerDependencies", "peerDependenciesMeta", "sideEffects"]) {
      expect(own[key], key).toEqual(runtimeManifest[key]);
    }
    expect(readFileSync(installed("LICENSE"), "utf8")).toBe(readFileSync(join(CHECKOUT, "LICENSE"), "utf8"));
  });

  for (const [module, resolution] of [
    ["preserve", "bundler"],
    ["nodenext", "nodenext"],
  ]) {
    test(`has declarations that check under ${resolution} resolution, without internal members`, () => {
      const imports = entries.map((entry, index) => `export * as entry${index} from "${specifierOf(entry)}";\n`);
      const internal = `export type Hidden = import("@animgraph/runtime").Graph["program"];\n`;
      writeFileSync(join(game, "all.ts"), internal + imports.join(""));
      const flags = [
        "--noEmit",
        "--strict",
        "--skipLibCheck",
        "false",
        "--module",
        module,
        "--moduleResolution",
        resolution,
      ];
      const { stdout } = attempt(game, tool("tsc"), ...flags, "all.ts");
      // The engines' own declarations, in the folder above, clash with each other and with the DOM's.
      expect(stdout.replace(/^\.\.\/node_modules\/.*\n(?: .*\n)*/gm, "")).toMatch(
        /^all.ts\(1,\d+\): error .*'program' does not exist.*\n$/,
      );
    });
  }

  test("leaves nothing in a bundle that uses none of it", () => {
    writeFileSync(
      join(game, "unused.js"),
      entries.map((entry) => `import "${specifierOf(entry)}";\n`).join("") + "alert();",
    );
    expect(buildPage(game, "unused.js").sources.filter((path) => path.includes("node_modules"))).toEqual([]);
  });

  test("has no tests, and no module that touches a global as it loads", () => {
    const files = readdirSync(installed("dist"), { recursive: true, encoding: "utf8" });
    expect(files.filter((file) => /\.test\.|testing/.test(file))).toEqual([]);
    const ours = entries.filter((entry) => !/babylon|three|react/.test(entry));
    const script = `const before = new Set(Reflect.ownKeys(globalThis));
      WebAssembly.Module = WebAssembly.Instance = WebAssembly.instantiate = setTimeout = fetch = null;
      for (const entry of ${JSON.stringify(ours.map(specifierOf))}) await import(entry);
      console.log(Reflect.ownKeys(globalThis).filter((key) => !before.has(key)));`;
    expect(attempt(game, process.execPath, "--input-type=module", "--eval", script)).toEqual({
      status: 0,
      stdout: "[]\n",
      stderr: "",
    });
  });
});
