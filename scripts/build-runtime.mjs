// Builds runtime/dist as it is published.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { dirname, isAbsolute, join } from "node:path";
import { build } from "rolldown";
import { transformSync } from "rolldown/utils";
import { shortenPrivateNames } from "./private-names.mjs";

const root = join(import.meta.dirname, "..");
const dist = join(root, "runtime/dist");

// The compiler would leave what it made of a source that is gone.
rmSync(dist, { recursive: true, force: true });
const compiler = [join(root, "node_modules/typescript/bin/tsc"), "-p", join(root, "runtime/tsconfig.build.json")];
const { status } = spawnSync(process.execPath, compiler, { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

// Only the editor searches by the nodes' keywords, and it is built from the sources. Only tools show help and the labels
// of choices, so a production build by Vite leaves those out. So it does the labels of ports and of single values, which
// its errors then call by their keys, as the file does.
/** @type {typeof import("../runtime/src/authoring.ts")} */
const { catalog, documentFields, jsonSchema, portsOf, transitionFields } = await import(
  pathToFileURL(join(dist, "authoring.js")).href
);
const outputs = [...catalog.values()].map((type) => portsOf(type, {}, {}).outputs);
const described = JSON.stringify([jsonSchema(), outputs, transitionFields]);
const help = new Set(described.match(/(?<="(?:description|help)":)"(?:[^"\\]|\\.)+"/g));
const choices = new Set();
JSON.stringify([[...catalog.values()], documentFields, transitionFields], (_, field) => {
  if (field?.kind === "choice") for (const pair of Object.entries(field.options)) choices.add(pair.join());
  return field;
});
const forTools = (/** @type {string} */ text) => `(import.meta.env?.PROD ? "" : ${text})`;
for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (!/^(nodes|format)\b.*\.js$/.test(name)) continue;
  const code = readFileSync(join(dist, name), "utf8")
    .replaceAll(/^ *keywords: \[[^\]]*\],\r?\n/gm, "")
    .replaceAll(/"?([\w-]+)"?: "([^"\n]+)"/g, (pair, value, label) =>
      choices.has(`${value},${label}`) ? `"${value}": ${forTools(`"${label}"`)}` : pair,
    )
    .replaceAll(
      /(?<=\blabel: |\bfield\.(?:\w*[nN]umber|\w*[bB]oolean|choice|text|reference|vector|mask)\(\s*)"[^"\n]+"/g,
      forTools,
    )
    .replaceAll(/"(?:[^"\\\n]|\\.)*"/g, (text) => (help.has(text) ? forTools(text) : text));
  writeFileSync(join(dist, name), code);
}

// V8 reads an exported constant from memory at each use, and cannot fold it. So constants are written out, file by file.
const modules = readdirSync(dist, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
// The bundler does that only between modules.
for (const name of modules) {
  /** @type {Record<string, string>} */
  const define = {};
  const code = readFileSync(join(dist, name), "utf8").replaceAll(
    /^const ([A-Z_]+) = (-?\d[\d._e-]*);/gm,
    (_, key, value) => {
      define[key] = value;
      return "";
    },
  );
  if (Object.keys(define).length > 0) writeFileSync(join(dist, name), transformSync(name, code, { define }).code);
}
await build({
  input: modules.map((name) => join(dist, name)),
  external: (id, importer) => importer !== undefined && !id.startsWith(".") && !isAbsolute(id),
  platform: "neutral",
  treeshake: false,
  optimization: { inlineConst: { mode: "all", pass: 3 } },
  experimental: { attachDebugInfo: "none" },
  output: { dir: dist, preserveModules: true, preserveModulesRoot: dist },
});

// A game's minifier cannot tell which members are private, so it would leave their names whole.
for (const name of modules) {
  const source = readFileSync(join(root, "runtime/src", name.replace(/js$/, "ts")), "utf8");
  writeFileSync(join(dist, name), shortenPrivateNames(readFileSync(join(dist, name), "utf8"), source));
}

// Only the declarations that an entry point leads to are kept: the rest name libraries that a game does not install.
/** @type {{ exports: Record<string, string> }} */
const { exports } = JSON.parse(readFileSync(join(root, "runtime/package.json"), "utf8"));
const declarationOf = (/** @type {string} */ path) => path.replace(/\.[jt]s$/, ".d.ts");
const entries = Object.values(exports).filter((path) => path.endsWith(".js"));
const reached = new Set(entries.map((path) => join(root, "runtime", declarationOf(path))));
for (const file of reached) {
  for (const [, path = ""] of readFileSync(file, "utf8").matchAll(
    /^(?!\s*\/?\*).*?(?:from |import\()"(\.\.?\/[^"]+)"/gm,
  )) {
    reached.add(join(dirname(file), declarationOf(path)));
  }
}
for (const name of readdirSync(dist, { recursive: true, encoding: "utf8" })) {
  if (name.endsWith(".d.ts") && !reached.has(join(dist, name))) rmSync(join(dist, name));
}
