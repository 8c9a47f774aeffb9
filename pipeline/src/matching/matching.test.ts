import { readFileSync } from "node:fs";
import { catalog, compileTolerant } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../document/convert.ts";
import { addNode, setAttribute } from "../document/edits/nodes.ts";
import { bindingsOf } from "../document/layout/bindings.ts";
import { locateProblems } from "../document/locate.ts";
import { applyEdits, ROOT_ID } from "../document/model.ts";
import { clipsOf } from "../document/nodes/node-data.ts";
import { findQuickFixes } from "../quick-fixes/find-fixes.ts";
import { startMatching } from "../quick-fixes/matching-fixes.ts";
import { coverageOf } from "./coverage.ts";
import { gaitSpeeds } from "./gait-speeds.ts";
import { likelyTakes } from "./likely-takes.ts";
import { steerWithKeys } from "./matching-edits.ts";

const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));

/** A take of ten frames a second, from pieces of so many seconds at a speed and a turn rate. */
function takeOf(pieces: [seconds: number, speed: number, turnRate?: number][], unplayable = []) {
  const frames = pieces.flatMap(([seconds, speed, turnRate = 0]) =>
    Array.from({ length: 10 * seconds }, () => [speed, turnRate]),
  );
  const [speeds, turnRates] = [0, 1].map((part) => Float32Array.from(frames, (frame) => frame[part]));
  return { clip: "take", listed: 0, loops: false, duration: (frames.length - 1) / 10, speeds, turnRates, unplayable };
}

test("the keys' speeds are those of the takes' gaits, whichever lasts longest", () => {
  const speedsOf = (...pieces) => gaitSpeeds({ takes: [takeOf(pieces)], mirrors: false, topSpeed: 4 });
  expect(speedsOf([60, 0], [1, 0.6], [20, 1.3], [30, 0.8, 90], [10, 3.5])).toEqual({ walk: 1.3, run: 3.5 });
  expect(speedsOf([10, 1.3], [20, 3.5])).toEqual({ walk: 1.3, run: 3.5 });
  expect(speedsOf([20, 1.3])).toEqual({ walk: 1.3, run: 1.3 });
  expect(speedsOf([20, 0])).toBeUndefined();
});

test("coverage counts the seconds that can play, with left turns on the left and mirrored ones on both sides", () => {
  const take = takeOf(
    [
      [2, 1.2, 60],
      [3, 0.1],
      [1, 3.9],
    ],
    [{ start: 5, end: 5.9, reason: "excluded" }],
  );
  const cellsOf = (mirrors) => {
    const { speedStep, seconds } = coverageOf({ takes: [take], mirrors, topSpeed: 4 });
    return seconds.flatMap((cells, row) =>
      cells.flatMap((held, column) => (held > 0 ? [[row * speedStep, column, Number(held.toFixed(3))]] : [])),
    );
  };
  expect(cellsOf(false)).toEqual([
    [0, 6, 3],
    [1, 4, 2],
  ]);
  expect(cellsOf(true)).toEqual([
    [0, 6, 6],
    [1, 4, 2],
    [1, 8, 2],
  ]);
});

test("the likely takes are the borrowed clips, or else the gaits and the idle, and never additive", () => {
  const own = likelyTakes({ clips: { Run: { additive: "bind" } } }, rig, {});
  expect(own.filter((id) => !id.startsWith("Strafe"))).toEqual(["Idle", "Walk", "WalkBackward"]);
  const borrowed = (animation, more = {}) => ({ file: "takes.glb", animation, ...more });
  const clips = { a: borrowed("Walk"), b: borrowed("Wave", { additive: "bind" }), c: borrowed("Gone") };
  expect(likelyTakes({ clips }, rig, { "takes.glb": rig })).toEqual(["a"]);
  const among = (...ids) =>
    likelyTakes({ clips: Object.fromEntries(ids.map((id) => [id, borrowed("Walk")])) }, rig, { "takes.glb": rig });
  expect(among("Strolls", "Roland_01", "DiveRoll", "jumping_2", "GetUp")).toEqual(["Roland_01", "Strolls"]);
  expect(among("Crouch1", "Crouch2")).toEqual(["Crouch1", "Crouch2"]);
});

function started(type, settings = {}) {
  const nodes = type === "blend-tree" ? { out: { type: "final-output" } } : {};
  const empty = fromDocument({ format: "animgraph", version: 1, ...settings, root: { type, nodes } });
  const node = { id: "id", container: ROOT_ID, definition: catalog.get("motion-matching"), position: { x: 0, y: 0 } };
  return applyEdits(empty, [addNode(node), startMatching("id", rig, {})]);
}

const problemsOf = (model) => locateProblems(model, compileTolerant(toDocument(model), rig).diagnostics);

test.each(["blend-tree", "state-machine"])("a new node in a %s follows the keys' velocity, with no problem", (type) => {
  const model = steerWithKeys(
    "id",
    { walk: 1.4, run: 4 },
    "spare",
  )(started(type, { parameters: { velocity: { type: "float" } } }));
  expect(problemsOf(model)).toEqual([]);
  const name = Object.keys(toDocument(model).parameters).at(-1);
  const left = bindingsOf(model, name).find(({ input }) => input === "KeyA");
  expect(left).toEqual({ input: "KeyA", value: [1.4, 0, 0], shiftValue: [4, 0, 0] });
  const instance = compileTolerant(toDocument(model), rig).graph.createInstance();
  instance.set(name, [0, 0, 1.4]);
  for (let frame = 0; frame < 120; frame++) instance.update(1 / 60);
  expect(60 * instance.rootMotion.t[2]).toBeCloseTo(1.4, 0);
});

test.each([
  ["clips", [], "Add the likely takes"],
  ["clips", [{ clip: "Walk" }], "Add the likely takes"],
  ["clips", [{ clip: "Idle" }, { clip: "Walk" }, { clip: "Walk" }], "Remove this take"],
  ["tags", ["crouch"], "Remove the tag"],
  ["leftFoot", undefined, "Fill joints from the body"],
])("with %s as %j, the quick fix is to %s", (attribute, value, label) => {
  const model = setAttribute("id", attribute, value)(started("blend-tree"));
  const [fix] = findQuickFixes(problemsOf(model)[0], model, rig);
  const fixed = fix.resolve({}).edit(model);
  expect([fix.label, problemsOf(fixed)]).toEqual([label, []]);
  expect(clipsOf(fixed.nodes.get("id"))).toContain("Walk");
});
