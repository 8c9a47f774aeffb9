import { expect, test } from "vitest";
import { importO3deGraph } from "../import-graph.ts";
import { graphXml, heroXml, machine, motion, objectStream } from "../testing/xml.ts";

const xml = heroXml().replaceAll("Slow", "Lént 歩");
const laughs = `<?xml version="1.0"?><!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;">]>${xml.replace("Mix", "&b;")}`;
const nested = (levels) => (levels === 0 ? motion("leaf", "a") : machine(`level${levels}`, [nested(levels - 1)]));
const hubs = (count) => graphXml(Array.from({ length: count }, (_, name) => ({ $: "AnimGraphHubNode", name })));

test.each([
  ["an empty file", "", /empty/],
  ["a binary graph", Buffer.from([0, 0, 0, 0, 3, 0x1c, 0xbd, 0x54, 0x31, 0x25]), /binary.*save it again/],
  ["a picture", Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10]), /binary/],
  ["an LFS pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", /git lfs pull/],
  ["JSON", '{ "format": "animgraph" }', /JSON/],
  ["prose", "hello", /not XML/],
  ["other XML", "<svg><g/></svg>", /starts with <svg>/],
  ["a motion set", objectStream({ $: "MotionSet" }), /holds a MotionSet/],
  ["a graph with no root", objectStream({ $: "AnimGraph" }), /no root state machine/],
  ["entity expansion", laughs, /DOCTYPE or entities/],
  ["a DOCTYPE", `<!DOCTYPE ObjectStream SYSTEM "graph.dtd">${xml}`, /DOCTYPE/],
  ["an unknown entity", xml.replace("Mix", "&b;"), /broken at line \d+/],
  ["a wrong end tag", '<ObjectStream>\n<Class name="AnimGraph">\n</Klass>\n</ObjectStream>', /broken at line 3/],
  ["Windows-1252", Buffer.from(heroXml().replace("Slow", "Lént"), "latin1"), /Line \d+ is not text in UTF-8/],
  ["UTF-16LE with no mark", Buffer.from(xml, "utf16le"), /UTF-16 with no byte-order mark/],
  ["UTF-16BE with no mark", Buffer.from(xml, "utf16le").swap16(), /UTF-16 with no byte-order mark/],
  ["absurd nesting", `<ObjectStream>${"<Class>".repeat(200_000)}`, /nest past the limit of 256/],
  ["33 levels", graphXml([nested(32)]), /limit of 32 levels/],
  ["10,001 nodes", hubs(10_001), /limit of 10,000 nodes/],
  ["21 MB", Buffer.alloc(21 * 2 ** 20, " "), /limit of 20 MB/],
])("%s is refused", (_, contents, message) => {
  expect(() => importO3deGraph(Buffer.from(contents))).toThrow(message);
});

test("a file that is cut anywhere is refused as cut short", () => {
  const bytes = Buffer.from(xml.trimEnd());
  const cuts = [...Array.from({ length: 40 }, (_, step) => 1 + step * 131), bytes.indexOf("歩") + 1, bytes.length - 1];
  for (const cut of cuts)
    expect(() => importO3deGraph(bytes.subarray(0, cut)), `at ${cut}`).toThrow(/ends in the middle/);
});

test("32 levels are within the limit", () => {
  expect(importO3deGraph(Buffer.from(graphXml([nested(31)]))).remarks).toEqual([]);
});

test.each([
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${xml}`)],
  ["a declaration and CRLF", Buffer.from(`<?xml version="1.0"?>\n${xml}`.replaceAll("\n", "\r\n"))],
  ["UTF-16LE with a mark", Buffer.from(`\uFEFF${xml}`, "utf16le")],
  ["UTF-16BE with a mark", Buffer.from(`\uFEFF${xml}`, "utf16le").swap16()],
  ["decomposed accents", Buffer.from(xml.normalize("NFD"))],
])("%s reads as a clean file does", (_, bytes) => {
  const { document } = importO3deGraph(bytes);
  expect(document.root.nodes.Move.nodes.Mix.inputs.pose1).toBe("Lént 歩.pose");
  expect(document).toEqual(importO3deGraph(Buffer.from(xml)).document);
});
