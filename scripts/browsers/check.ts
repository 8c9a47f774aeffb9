import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Identifier } from "@mdn/browser-compat-data";
import { transformSync } from "rolldown/utils";
import { compatData, FLOOR, isTooNew } from "./floor.ts";

/** All of it is in the floor's browsers, but for symbols as weak keys. */
const LANGUAGE = ["es2022", "es2023.array"];
const CACHE = resolve("node_modules/.cache");

function tsc(...options: string[]): string {
  const program = [resolve("node_modules/typescript/bin/tsc"), ...options];
  return spawnSync(process.execPath, program, { encoding: "utf8" }).stdout;
}

/** Its doc comment links to MDN. An interface stays, so that other types can name it, but loses its constructor. */
const DOCUMENTED_MEMBER = /\/docs\/Web\/API\/(\w+)\/(\w+)\)\s*\*\/\n(?!interface|declare namespace).*;$/gm;
const CONSTRUCTOR = /^declare var (\w+): \{$[^]*?^\};$/gm;

/** TypeScript's declarations of the DOM, less what the floor's browsers lack. */
function olderDom(declarations: string): string {
  const api: Record<string, Identifier | undefined> = compatData.api;
  return (
    declarations
      .replaceAll("\r", "")
      // Requests and responses share these members, and the links name those of a request.
      .replace(/^interface Body \{$[^]*?^\}/m, (text) => text.replaceAll("/Request/", "/Response/"))
      .replace(CONSTRUCTOR, (text, name: string) => (isTooNew(api[name]) ? "" : text))
      .replace(DOCUMENTED_MEMBER, (text, owner: string, member: string) =>
        isTooNew(api[owner]?.[member] ?? api[member]) ? "*/" : text,
      )
      .replace(/^\/\/\/ <reference .*/gm, "")
  );
}

/** Type-checks some files as if nothing newer than the floor existed. */
export function newerCalls(files: readonly string[]): string[] {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, "browsers-"));
  const project = (lib: string[], listed: readonly string[]) => {
    const compilerOptions = { lib, types: [], allowJs: false, checkJs: false };
    const config = { extends: resolve("tsconfig.json"), compilerOptions, include: [], files: listed };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
    return folder;
  };
  try {
    writeFileSync(join(folder, "dom.d.ts"), "");
    const libraries = tsc("-p", project(["dom"], ["dom.d.ts"]), "--listFilesOnly").split(/\r?\n/);
    const dom = libraries.find((path) => basename(path) === "lib.dom.d.ts")!;
    writeFileSync(join(folder, "dom.d.ts"), olderDom(readFileSync(dom, "utf8")));
    const errors = tsc(
      "-p",
      project(LANGUAGE, ["dom.d.ts", ...files.map((file) => resolve(file))]),
      "--pretty",
      "false",
    );
    return errors.split(/\r?\n/).filter((line) => /\berror TS/.test(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The files that a compiler would have to rewrite for the floor's browsers. */
export function newerSyntax(files: readonly string[]): string[] {
  const floor = Object.entries(FLOOR).map(([browser, version]) => `${browser}${version}`);
  return files.flatMap((file) => {
    const source = readFileSync(file, "utf8");
    const [asWritten, lowered] = [["esnext"], floor].map((target) => transformSync(file, source, { target }).code);
    return asWritten === lowered ? [] : `${file}: Its syntax is too new.`;
  });
}

/** The sources of a folder that are shipped. */
export function shippedFiles(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.test|\.d)\.tsx?$/.test(path) && !/\btesting\b/.test(path))
    .map((path) => join(folder, path));
}
