// If one of these fails, mend the code, unless it is a wrong result that was corrected. See fixtures/README.md.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { inspectNode, parseDocument, writeDocument } from "../authoring.ts";
import { compareTest, readTest, writeTest } from "../debug/index.ts";
import { framesOf, resultOf } from "../debug/test-files/play-test.ts";
import { loadGraph } from "../load/index.ts";
import { vocabulary } from "./testing/vocabulary.ts";

const FOLDER = "fixtures/0.1.0";
const [HERO, FIGHTER] = [`${FOLDER}/hero.animgraph.json`, "fixtures/0.2.0/fighter.animgraph.json"];
const read = (name) => readFileSync(`${FOLDER}/${name}`, "utf8");
const [graphText, recordingText] = [read("hero.animgraph.json"), read("hero.animgraph-test.json")];
const termsOf = (release) => Object.entries(JSON.parse(read(`../${release}/vocabulary.json`)));

test.each([
  ["0.1.0", "hero"],
  ["0.2.0", "fighter"],
])(
  "the graph of %s, which has every type of node that was new in it, is read and written back whole",
  (release, name) => {
    const typesIn = ({ type, nodes = {} }) => [type, ...Object.values(nodes).flatMap(typesIn)];
    const frozenTypes = termsOf(release).flatMap(([type, { kind }]) => (kind === "node" ? type : []));
    const text = read(`../${release}/${name}.animgraph.json`);
    const document = parseDocument(text);
    expect(typesIn(document.root)).toEqual(expect.arrayContaining(frozenTypes));
    expect(document).toEqual(JSON.parse(text));
    expect(JSON.parse(writeDocument(document))).toEqual(JSON.parse(text));
  },
);

/** The changelog has the reason for each. */
const CHANGED_DEFAULTS = {
  "node.transitions[].eventFilterMode": "automatic",
  "node.transitions[].canInterruptOtherTransitions": undefined,
  "node.transitions[].canBeInterruptedByOthers": undefined,
  "node.transitions[].canBeInterruptedByTarget": undefined,
};

test.each(["0.1.0", "0.2.0"])(
  "every key and port of %s keeps its type and default, and takes all that it took",
  (release) => {
    const present = vocabulary();
    for (const [path, { min = -Infinity, max = Infinity, choices = [], ...fixed }] of termsOf(release)) {
      const { min: least = -Infinity, max: most = Infinity, choices: offered = [], ...rest } = present[path] ?? {};
      expect(rest, path).toEqual(path in CHANGED_DEFAULTS ? { ...fixed, default: CHANGED_DEFAULTS[path] } : fixed);
      expect(least, path).toBeLessThanOrEqual(min);
      expect(most, path).toBeGreaterThanOrEqual(max);
      expect(offered, path).toEqual(expect.arrayContaining(choices));
    }
  },
);

async function expectLoadedWhole(graphPath, statePath) {
  const saved = JSON.parse(read(statePath));
  const hero = (await loadGraph(graphPath)).graph.createInstance();
  hero.loadState(saved);
  const again = hero.saveState();
  expect(again.parameters).toEqual(saved.parameters);
  for (const [key, values] of Object.entries(saved.nodes)) {
    const list = [values].flat();
    expect([again.nodes[key]].flat().slice(0, list.length), key).toEqual(list);
  }
  return hero;
}

test("the hero's saved state is loaded whole, and plays on", async () => {
  const hero = await expectLoadedWhole(HERO, "../0.2.0/hero.state.json");
  // It was saved 0.05 s into a fade of 0.15 s, and 0.15 s into the Slot's clip.
  hero.update(0.09);
  expect([hero.isIn("body/ground"), hero.isIn("body/air")]).toEqual([true, true]);
  hero.update(0.02);
  expect([hero.isIn("body/ground"), hero.isIn("body/air")]).toEqual([false, true]);
  expect(inspectNode(hero, "gesture").clips).toMatchObject([{ clip: "Wave", weight: 1 }]);
});

test("the fighter's saved state is loaded whole, and plays on", async () => {
  const fighter = await expectLoadedWhole(FIGHTER, "../0.2.0/fighter.state.json");
  // It was saved 0.1 s into a fade of 0.3 s.
  fighter.update(0.19);
  expect(fighter.states).toEqual(["body/free", "body/march"]);
  fighter.update(0.02);
  expect(fighter.states).toEqual(["body/march"]);
});

test.each([
  ["hero", HERO],
  ["fighter", FIGHTER],
])("every list of the %s's saved state keeps its key, and the kinds that it began with", async (name, path) => {
  const { saved } = (await loadGraph(path)).graph.program;
  for (const [key, kinds] of Object.entries(JSON.parse(read(`../0.2.0/${name}.saved-names.json`)))) {
    for (const [at, kind] of kinds.entries())
      expect([saved.get(key)?.[at]?.[1]].flat(), key).toEqual(expect.arrayContaining([kind].flat()));
  }
});

test("the recording of 0.2.0 is read and written back whole, and passes", async () => {
  const text = read("../0.2.0/fighter.animgraph-test.json");
  const recording = readTest(text);
  expect(JSON.parse(writeTest(recording))).toEqual(JSON.parse(text));
  const { graph, warnings } = await loadGraph(FIGHTER);
  expect(warnings).toEqual([]);
  expect(compareTest(recording, graph)).toBeUndefined();
});

test("the recording of 0.1.0 is read and written back whole, and differs only where a result was corrected", async () => {
  const recording = readTest(recordingText);
  expect(JSON.parse(writeTest(recording))).toEqual(JSON.parse(recordingText));
  const { graph, warnings } = await loadGraph(`${FOLDER}/${recording.graph}`);
  expect(warnings).toEqual([]);
  // The upper arm of its TwoLink IK now rolls, so that the elbow stays a hinge.
  expect(compareTest(recording, graph)).toMatchObject({ frame: 1, what: "centre" });
});

/** A node with the keys that the changelog gives for keeping 0.1.0's behaviour. */
function asIn010({ nodes, transitions, ...node }) {
  const attributes = {
    "two-link-ik": { hinge: false, skipTwistJoints: false },
    "footplant-ik": { skipTwistJoints: false },
    fabrik: { closeGap: false },
  }[node.type];
  const keys = {
    canInterruptOtherTransitions: false,
    canBeInterruptedByOthers: false,
    canBeInterruptedByTarget: false,
    eventFilterMode: "both-nodes",
    carryTimeOver: false,
    fadeHeight: true,
  };
  return {
    ...node,
    attributes: { ...node.attributes, ...attributes },
    nodes: nodes && Object.fromEntries(Object.entries(nodes).map(([name, child]) => [name, asIn010(child)])),
    transitions: transitions?.map((own) => ({
      ...keys,
      ...(own.blend === "inertialization" && { extractionMode: "target" }),
      ...own,
    })),
  };
}

test("with the changelog's keys, the graph plays as it did, but for a knee and its tail", async () => {
  const folder = mkdtempSync(join(tmpdir(), "animgraph-frozen-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync(FOLDER, folder, { recursive: true });
  const document = JSON.parse(graphText);
  writeFileSync(join(folder, "kept.animgraph.json"), JSON.stringify({ ...document, root: asIn010(document.root) }));
  const { graph } = await loadGraph(join(folder, "kept.animgraph.json"));
  const recording = readTest(recordingText);
  const { tolerances } = recording;
  const anyPose = { ...recording, tolerances: { ...tolerances, position: Infinity } };
  const logic = anyPose.expect.map((result) => ({ ...result, pose: undefined }));
  expect(compareTest({ ...anyPose, expect: logic }, graph)).toBeUndefined();

  const hero = graph.createInstance({ seed: recording.seed });
  const moved = [];
  for (const frame of framesOf(recording, hero)) {
    const { centre } = recording.expect.findLast((result) => result.frame <= frame && result.centre);
    const gaps = resultOf(hero, frame, false).centre.map((value, axis) => value - centre[axis]);
    if (Math.hypot(...gaps) > tolerances.position) moved.push(frame);
  }
  // Footplant IK flipped the left knee backward in 17 and 18. From 60 on the character is scaled, and so is gravity.
  expect(moved).toEqual([17, 18, ...Array.from({ length: 13 }, (_, index) => 60 + index)]);
});

test.each([
  ["graph", parseDocument, graphText],
  ["recording", readTest, recordingText],
])("a newer %s is refused by its version, whatever else it holds", (_, open, text) => {
  const newer = JSON.stringify({ format: JSON.parse(text).format, version: 99, novelty: true });
  const diagnostics = [
    expect.objectContaining({ code: "newer-version", message: expect.stringMatching(/version 99.*Update/) }),
  ];
  expect(() => open(newer)).toThrow(expect.objectContaining({ diagnostics }));
});
