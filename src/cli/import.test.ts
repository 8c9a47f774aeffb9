import { graphXml, motion, transition } from "@animgraph/pipeline/o3de/testing/xml.ts";
import { expect, test } from "vitest";
import { animgraph } from "./testing/run.ts";

const xml = graphXml([motion("S1", "hero_sliding"), motion("S2", "dive")], { transitions: [transition("S1", "S2")] });
const files = { "old.animgraph": xml };

test("import prints the graph, lists what is left to do, and succeeds", () => {
  const { status, stdout, stderr } = animgraph("import old.animgraph", files);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).root.transitions).toMatchObject([{ from: "S1", to: "S2", disabled: true }]);
  expect(stderr).toContain("old.animgraph: warning: S1 → S2: Imported disabled");
  expect(stderr).toContain("Clip dive: Not assigned");
});

test("with a character, clips are assigned by name, and its path starts from --out", () => {
  const { status, stdout, stderr, read } = animgraph(
    "import old.animgraph --character hero.glb --out new/g.json",
    files,
  );
  expect([status, stdout]).toEqual([0, ""]);
  const { character, clips } = JSON.parse(read("new/g.json"));
  expect([character, clips]).toEqual(["../hero.glb", { dive: {}, hero_sliding: { animation: "Slide" } }]);
  expect(stderr).toMatch(/Clip dive: Not assigned.*\n.*Clip hero_sliding: Assigned "Slide"/);
});

test.each([
  ["import cut.animgraph", 1, "cut.animgraph: error: The file ends in the middle"],
  ["import old.animgraph --character gone.glb", 1, "gone.glb: error:"],
  ["import old.animgraph --out old.animgraph", 2, "Name a JSON file"],
])("%s is refused", (line, code, message) => {
  const { status, stdout, stderr, read } = animgraph(line, { ...files, "cut.animgraph": xml.slice(0, 200) });
  expect([status, stdout, read("old.animgraph")]).toEqual([code, "", xml]);
  expect(stderr).toContain(message);
});
