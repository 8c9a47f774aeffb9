import { expect, test } from "vitest";
import { limits } from "../format/limits.ts";
import { parseDocument } from "../format/text/parse-document.ts";
import { readDocument } from "./read-document.ts";

const graph = (more) => `{ "format": "animgraph", "version": 1, "root": {}, ${more} }`;
const outcome = (read, text) =>
  Promise.resolve(typeof text === "string" ? new TextEncoder().encode(text) : text)
    .then(read)
    .catch(({ diagnostics }) => diagnostics);

test.each([
  ["marks inside text", graph('"layout": { "a:{[": ":]}", "__proto__": [{ "b": null }] }')],
  ["a repeated key", graph('"layout": [{ "a": ":", "a": 2 }]')],
  ["a repeated key that hides others", graph('"layout": { "a": 1 }, "layout": 2')],
  ["backslashes in a path", graph(String.raw`"character": "models\\hero.glb"`)],
  ["a control character in a path", graph(String.raw`"character": "models\temp.glb"`)],
  ["a comment and a trailing comma", graph('/* " */ "scale": 2,')],
  ["bad syntax", graph('"scale": NaN')],
  ["the deepest nesting", graph(`"layout": ${"[".repeat(255)}${"]".repeat(255)}`)],
  ["deeper nesting", graph(`"layout": ${"[".repeat(256)}${"]".repeat(256)}`)],
  ["a byte-order mark", `\uFEFF${graph('"scale": 2')}`],
  ["text in UTF-16", Buffer.from(`\uFEFF${graph('"character": "é.glb"')}`, "utf16le")],
  ["text in Windows-1252", Buffer.from(graph('"character": "é.glb"'), "latin1")],
  ["a replacement character", graph('"character": "\uFFFD.glb"')],
  ["an accent after its letter", graph('"clips": { "cafe\u0301": {} }')],
  ["a name in two spellings", graph('"clips": { "cafe\u0301": {}, "caf\u00E9": {} }')],
  ["an unclosed text", graph('"character": "{{{')],
  ["nothing in it", " "],
  ["too many bytes", graph('"scale": 2').padEnd(limits.graphBytes + 1)],
  ["no object", "null"],
])("a file with %s is read or refused as parseDocument does", async (_, text) => {
  const expected = await outcome(parseDocument, text);
  expect(expected).toBeDefined();
  expect(await outcome(readDocument, text)).toEqual(expected);
});
