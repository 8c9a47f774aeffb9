import fc from "fast-check";
import { expect, test } from "vitest";
import { AnimGraphError } from "../diagnostics.ts";
import { hasComments, parseDocument } from "./parse-document.ts";

const document = { format: "animgraph", version: 1, character: "héros 走.glb", root: { type: "blend-tree" } };
const text = JSON.stringify(document, null, 2);

function refusalOf(file) {
  try {
    parseDocument(file);
    return undefined;
  } catch (error) {
    if (!(error instanceof AnimGraphError)) throw error;
    return error.diagnostics[0];
  }
}

test.each([
  ["text", text],
  ["text with a byte order mark and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-8 with a byte order mark", Buffer.from(`\uFEFF${text}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
  ["comments", `// by hand\n${text.replace("1,", "1, /* , } */")} // end`],
  ["trailing commas", text.replace('tree"', 'tree", // last\r').replace(/\n}$/, ",}")],
])("reads %s", (_, file) => expect(parseDocument(file)).toEqual(document));

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "not-json", /line 3, column 3.*Add a comma/],
  ['{ "a": [1,, 2] }', "not-json", /line 1, column 11.*value is missing/],
  ["{\n  /* note\n}", "not-json", /line 2, column 3.*Close the comment/],
  ["{ “a”: 1 }", "not-json", /column 3.*curly quotes/],
  ['{\u00a0"a": 1 }', "not-json", /column 2.*no-break space/],
  ['{\n"character": "models\\new.glb" }', "not-json", /Line 2 has \\n in a path.*Write folders with/],
  ['{ "a\\q": 1 }', "not-json", /column 3.*backslash/],
  ['{ "format": "animgraph", "masks": { "\u00e9": {}, "e\u0301": {} } }', "duplicate-key", /accents are composed/],
  ["{ 'a': 1 }", "not-json", /line 1, column 3.*double quotes/],
  ['{ "a": "C:\\models" }', "not-json", /line 1, column 8.*backslash/],
  ['{ "a": 1', "not-json", /line 1, column 9.*cut short/],
  ['{ "a": NaN }', "not-json", /line 1, column 8.*finite number/],
  ["<html>", "not-json", /line 1, column 1.*starts with \{/],
  [" \n", "not-json", /empty/],
  ['{ "a": 1,\n"a": 2 }', "duplicate-key", /Line 2 repeats the key "a"/],
  ["[]", "not-a-graph", /JSON object/],
  ['{ "asset": {} }', "not-a-graph", /glTF model/],
  ['{ "format": "animgraph", "version": 3 }', "newer-version", /version 3.*Update/],
])("refuses %j", (file, code, message) => {
  expect(refusalOf(file)).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("refuses another encoding, a huge file and endless nesting", () => {
  expect(refusalOf(Buffer.from('{"é":1}', "latin1")).message).toMatch(/Line 1 .*Windows-1252.*save it again as UTF-8/);
  expect(refusalOf(new Uint8Array(20 * 2 ** 20 + 1)).message).toMatch(/limit of 20 MB/);
  expect(refusalOf("[".repeat(100_000)).code).toBe("limit-exceeded");
});

test.each([
  [String.raw`models\hero.glb`, "models/hero.glb"],
  [String.raw`..\\new\\hero.glb`, "../new/hero.glb"],
  [String.raw`art\users\Ned\h\u00e9ro.glb`, "art/users/Ned/héro.glb"],
])("reads the path %s", (typed, path) => {
  const reference = `{ "nodes": { "r": { "attributes": { "animGraph": "PATH" } } } }`;
  const file = `{ "format": "animgraph", "character": "PATH", "clips": { "a": { "file": "PATH" } }, "root": ${reference} }`;
  expect(parseDocument(file.replaceAll("PATH", typed))).toEqual(JSON.parse(file.replaceAll("PATH", path)));
});

test("composes names, and leaves paths and payloads as they are", () => {
  const loose = "e\u0301";
  const graph = (name) => ({
    ...document,
    character: loose,
    clips: { [name]: { file: loose, animation: name, events: [{ name, payload: { [loose]: loose } }] } },
    root: { nodes: { payload: { inputs: { pose: `${name}.pose` } } } },
  });
  expect(parseDocument(JSON.stringify(graph(loose)))).toEqual(graph("\u00e9"));
});

test("tells comments from text that looks like them", () => {
  expect(hasComments(Buffer.from(`\uFEFF${text} // note`, "utf16le"))).toBe(true);
  expect(hasComments('{ "$schema": "https://a/*b*/", }')).toBe(false);
});

test("but for trailing commas and backslashes in paths, calls a text not JSON exactly when JSON.parse does", () => {
  const stray = fc.constantFrom("", ...'{}[]",:\\/-+.e0 \t\n\v\f\0\u00a0\u2028\uFEFF'.split(""));
  fc.assert(
    fc.property(fc.noBias(fc.integer({ min: 1, max: text.length })), stray, fc.nat(1), (at, put, cut) => {
      const damaged = text.slice(0, at) + put + text.slice(at + cut);
      fc.pre(!/"character": ".*\\/.test(damaged));
      let isJson = true;
      try {
        JSON.parse(damaged.replace(/,(\s*})/, "$1"));
      } catch {
        isJson = false;
      }
      expect(refusalOf(damaged)?.code !== "not-json").toBe(isJson);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
