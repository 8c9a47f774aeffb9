import { checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { fromDocument, toDocument } from "../../convert.ts";
import { ROOT_ID } from "../../model.ts";
import { annotatedModel, idOf, layeredModel, modelOf } from "../../testing/models.ts";
import { readFragment, writeFragment } from "./fragment-text.ts";
import { paste } from "./paste.ts";

function pasted(source, names, target) {
  const text = writeFragment(source, ROOT_ID, new Set(names.map((name) => idOf(source, name))));
  return paste(readFragment(text), ROOT_ID, { x: 0, y: 0 })(target);
}

const output = { type: "final-output" };

test("copies are wired to each other, lose the wires from outside, and leave the result behind", () => {
  const { root } = toDocument(pasted(layeredModel(), ["gait", "layer", "output"], layeredModel()));
  expect(Object.keys(root.nodes)).toEqual(["params", "gait", "layer", "output", "gait 2", "layer 2"]);
  expect(root.nodes["layer 2"].inputs).toEqual({ pose1: "gait 2.pose", weight: 0.5 });
  expect(root.nodes["gait 2"].inputs).toBeUndefined();
});

const source = () =>
  modelOf(
    {
      params: { type: "parameters" },
      lean: { type: "sample-clip", attributes: { clip: "lean" } },
      mix: { type: "blend-two", attributes: { mask: "arm" }, inputs: { pose1: "lean.pose", weight: "params.amount" } },
      output,
    },
    {
      parameters: { amount: { type: "float", max: 2 }, unused: { type: "bool" } },
      clips: { lean: { additive: { clip: "stand" } }, stand: { animation: "Idle" }, unused: { animation: "Run" } },
      masks: { arm: { hand: 1 }, unused: { foot: 1 } },
    },
  );

test("copies bring what they need, and no more", () => {
  const { parameters, clips, masks } = toDocument(pasted(source(), ["params", "lean", "mix"], modelOf({ output })));
  expect({ parameters, clips, masks }).toEqual({
    parameters: { amount: { type: "float", max: 2 } },
    clips: { lean: { additive: { clip: "stand" } }, stand: { animation: "Idle" } },
    masks: { arm: { hand: 1 } },
  });
});

test("a name that means something else here is changed, once however often it is pasted", () => {
  const target = modelOf(
    { own: { type: "sample-clip", attributes: { clip: "lean" } }, output },
    {
      parameters: { amount: { type: "vector2" } },
      clips: { stand: { animation: "Crouch" } },
      masks: { arm: { elbow: 1 } },
    },
  );
  const names = ["params", "lean", "mix"];
  const document = toDocument(pasted(source(), names, pasted(source(), names, target)));
  expect(document.parameters).toEqual({ amount: { type: "vector2" }, "amount 2": { type: "float", max: 2 } });
  expect(document.masks).toEqual({ arm: { elbow: 1 }, "arm 2": { hand: 1 } });
  expect(document.clips).toEqual({
    stand: { animation: "Crouch" },
    "stand 2": { animation: "Idle" },
    "lean 2": { animation: "lean", additive: { clip: "stand 2" } },
  });
  expect(document.root.nodes["mix 2"]).toEqual({
    type: "blend-two",
    attributes: { mask: "arm 2" },
    inputs: { pose1: "lean 2.pose", weight: "params 2.amount 2" },
  });
  expect(checkStructure(document).filter(({ message }) => /amount|arm/.test(message))).toEqual([]);
});

test("a clip brings its skeleton, and another trim of its animation does not stand in for it", () => {
  const nodes = { go: { type: "sample-clip", attributes: { clip: "go" } }, output };
  const go = { file: "go.glb", skeleton: "Mixamo", trim: { start: 1 } };
  const from = modelOf(nodes, { clips: { go }, skeletons: { Mixamo: { hips: "pelvis" }, unused: {} } });
  const { clips, skeletons } = toDocument(pasted(from, ["go"], modelOf(nodes, { clips: { go: { file: "go.glb" } } })));
  expect(clips["go 2"]).toEqual({ ...go, animation: "go" });
  expect(skeletons).toEqual({ Mixamo: { hips: "pelvis" } });
});

test.each([
  [["walk"], []],
  [
    ["walk", "run"],
    ["Legs", "Inside"],
  ],
  [
    ["walk", "run", "aim"],
    ["Legs", "Inside", "Outside"],
  ],
])("a copy of %j brings the notes %j", (names, texts) => {
  const { notes } = pasted(annotatedModel(), names, modelOf({ output }));
  expect([...notes.values()].map(({ text }) => text)).toEqual(texts);
});

test("a copied group keeps its place around its nodes", () => {
  const { layout } = toDocument(pasted(annotatedModel(), ["walk", "run"], modelOf({ output })));
  expect(layout).toMatchObject({ positions: { walk: [0, 0] }, notes: [{ box: [-30, -70, 600, 400] }, {}] });
});

function machineOf(names, transitions = [], settings = {}) {
  const nodes = Object.fromEntries(names.map((name) => [name, { type: "bind-pose" }]));
  const root = { type: "state-machine", entry: names[0], nodes, transitions };
  return fromDocument({ format: "animgraph", version: 1, root, ...settings });
}

test.each([
  [["run", "crouch", "air"], { to: "air 2", allowTransitionsFrom: ["run", "crouch"] }],
  [["crouch"], { to: "air", allowTransitionsFrom: ["crouch"] }],
  [["swim"], { to: "air", disabled: true }],
])("a state pasted among %j keeps its transition from any state", (names, expected) => {
  const copied = machineOf(["run", "crouch", "air"], [{ to: "air", allowTransitionsFrom: ["run", "crouch"] }]);
  expect(toDocument(pasted(copied, ["air"], machineOf(names))).root.transitions).toEqual([expected]);
});

test("a parameter that comes with a state brings its bindings, under its new name too", () => {
  const names = ["jump", "fly", "duck"];
  const conditions = names.map((parameter) => ({ type: "parameter", parameter }));
  const copied = machineOf(["air"], [{ to: "air", conditions }], {
    parameters: Object.fromEntries([...names, "unused"].map((name) => [name, { type: "bool" }])),
    layout: {
      bindings: {
        jump: [{ input: "Space" }],
        fly: [{ input: "KeyF" }],
        duck: [{ input: "KeyC" }],
        unused: [{ input: "KeyU" }],
      },
    },
  });
  const target = machineOf(["swim"], [], {
    parameters: { fly: { type: "float" }, duck: { type: "bool" } },
    layout: { bindings: { duck: [{ input: "KeyD" }] } },
  });
  expect(toDocument(pasted(copied, ["air"], target)).layout.bindings).toEqual({
    duck: [{ input: "KeyD" }],
    jump: [{ input: "Space" }],
    "fly 2": [{ input: "KeyF" }],
  });
});
