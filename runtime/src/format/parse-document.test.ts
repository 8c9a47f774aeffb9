import fc from "fast-check";
import { expect, test } from "vitest";
import { AnimGraphError } from "./diagnostics.ts";
import { parseDocument } from "./parse-document.ts";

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
  ["UTF-16BE with no mark", Buffer.from(text, "utf16le").swap16()],
])("reads %s", (_, file) => expect(parseDocument(file)).toEqual(document));

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "not-json", /line 3, column 3.*Add a comma/],
  ['{\r\n  "a": 1,\r\n}', "not-json", /line 3, column 1.*Remove the comma/],
  ['{ "a": [1, ] }', "not-json", /line 1, column 12.*Remove the comma/],
  ["{\n  // note\n}", "not-json", /line 2, column 3.*Remove the comment/],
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
  expect(refusalOf(Buffer.from('{"é":1}', "latin1")).message).toMatch(/save it again as UTF-8/);
  expect(refusalOf(new Uint8Array(20 * 2 ** 20 + 1)).message).toMatch(/limit of 20 MB/);
  expect(refusalOf("[".repeat(100_000)).code).toBe("limit-exceeded");
});

test("calls a text not JSON exactly when JSON.parse does", () => {
  const stray = fc.constantFrom("", ...'{}[]",:\\/-+.e0 \t\n\v\f\0\u00a0\u2028\uFEFF'.split(""));
  fc.assert(
    fc.property(fc.noBias(fc.integer({ min: 1, max: text.length })), stray, fc.nat(1), (at, put, cut) => {
      const damaged = text.slice(0, at) + put + text.slice(at + cut);
      let isJson = true;
      try {
        JSON.parse(damaged);
      } catch {
        isJson = false;
      }
      expect(refusalOf(damaged)?.code !== "not-json").toBe(isJson);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
