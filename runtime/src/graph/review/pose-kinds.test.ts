import { describe, expect, test } from "vitest";
import { compileTolerant, describePath } from "../../authoring.ts";
import { defineNode } from "../../index.ts";
import { documentOf, expectJoint, jointOf, motion, tree } from "../../testing/graphs.ts";
import { go, machine, machineDocument } from "../../testing/machines.ts";
import { held, makeRig } from "../../testing/rigs.ts";

// The hand rests at x = 1. It is at 2 in "full", and "delta" adds 3 to it.
const rig = makeRig(
  {
    root: {},
    hand: { parent: "root", t: [1, 0, 0] },
    other: { parent: "root", t: [-1, 0, 0] },
    neck: { parent: "root", t: [0, 1, 0] },
  },
  { full: held("hand", { t: [2, 0, 0] }), delta: held("hand", { t: [4, 0, 0] }) },
);
const settings = {
  clips: { delta: { additive: "bind" } },
  parameters: { go: false },
  mirror: { joints: { hand: "other" } },
};
const [F, A, EMPTY] = [motion("full"), motion("delta"), { type: "motion" }];
const OFF = { ...A, disabled: true };

const posePort = { type: "pose", label: "Pose", help: "A pose." };
const custom = (type, build) =>
  defineNode({
    type,
    name: type,
    tab: "Misc",
    help: "For a test.",
    attributes: {},
    ports: { inputs: { a: posePort, b: posePort }, outputs: { pose: posePort } },
    build,
  });
const nodes = [
  custom("my-mix", (node) => {
    node.poseInput("b");
    node.poseOutput({ delta: node.poseInput("a").delta });
    return {};
  }),
  custom("my-layer", (node) => {
    node.expectPose("b", "additive");
    node.poseInput("b");
    node.poseOutput({ delta: node.poseInput("a").delta });
    return {};
  }),
];

/** A node with its sources written in place. Each is named after the inputs that lead to it, as in `out_pose2`. */
const wired = (type, sources, attributes = {}, inputs = {}) => ({ type, attributes, inputs, sources });
function flatten({ sources = {}, ...node }, name = "out") {
  const wires = Object.keys(sources).map((port) => [port, `${name}_${port}.${port === "motion" ? "motion" : "pose"}`]);
  const own = wires.length > 0 ? { ...node, inputs: { ...node.inputs, ...Object.fromEntries(wires) } } : node;
  return Object.assign(
    { [name]: own },
    ...Object.entries(sources).map(([port, source]) => flatten(source, `${name}_${port}`)),
  );
}

const add = (pose1, pose2) => wired("blend-two-additive", { pose1, pose2 }, {}, { weight: 1 });
const mix = (pose1, pose2) => wired("blend-two", { pose1, pose2 }, {}, { weight: 0.5 });
const subtract = (pose1, pose2) => wired("pose-subtract", { pose1, pose2 });
const mirror = (pose) => wired("mirror-pose", { pose });
const lookAt = (pose) => wired("look-at", { pose }, { node: "neck" }, { goalPos: [0, 0, 1] });
const slot = (pose, clip) => wired("slot", { pose }, { clips: [{ clip }] });
const listing = (type, pair) => ({
  type,
  attributes: {
    clips: pair.map((node, position) => ({ ...node.attributes.clips[0], ...(type !== "motion" && { position }) })),
  },
});
const states = (a, b) => machine({ a, b }, [go("a", "b", "go")]);
const reference = (animGraph) => ({ type: "reference", attributes: { animGraph } });
const graphs = Object.fromEntries(
  Object.entries({ additive: A, full: F, mixed: mix(F, A), outer: reference("mixed") }).map(([file, out]) => [
    file,
    documentOf(flatten(out)),
  ]),
);

function compiled(document) {
  const { graph, diagnostics } = compileTolerant(document, rig, { graphs, nodes });
  const problems = diagnostics.map(
    ({ code, path }) => `${code} ${describePath(path).replaceAll(/root\.|nodes\./g, "")}`,
  );
  return { graph, diagnostics, problems };
}
const build = (out) => compiled(documentOf(flatten(out), settings));

// Each mixes two poses. The texts are the places of the two within it.
const MIXERS = {
  "Blend Two": [mix, "inputs.pose1", "inputs.pose2"],
  "Blend Two (Legacy)": [(pose1, pose2) => wired("blend-two-legacy", { pose1, pose2 }), "inputs.pose1", "inputs.pose2"],
  "Blend N": [(pose0, pose1) => wired("blend-n", { pose0, pose1 }), "inputs.pose0", "inputs.pose1"],
  "Pose Switch": [
    (pose0, pose1) => wired("pose-switch", { pose0, pose1 }, {}, { decisionValue: 0 }),
    "inputs.pose0",
    "inputs.pose1",
  ],
  "Pose Mask": [
    (basePose, pose0) => wired("pose-mask", { basePose, pose0 }, { mask0: { hand: 1 } }),
    "inputs.basePose",
    "inputs.pose0",
  ],
  "a Motion's list": [(...pair) => listing("motion", pair), "attributes.clips[0].clip", "attributes.clips[1].clip"],
  "a blend space": [
    (...pair) => ({ ...listing("sample-blendspace-1d", pair), inputs: { lerp: 0 } }),
    "attributes.clips[0].clip",
    "attributes.clips[1].clip",
  ],
  "a machine": [states, "a", "b"],
  "a custom node": [(a, b) => wired("my-mix", { a, b }), "inputs.a", "inputs.b"],
};

describe.each(Object.entries(MIXERS))("%s", (_, [make, ...places]) => {
  const [first, second] = places.map(String);

  test("takes two poses of either kind", () => {
    expect(build(make(F, F)).problems).toEqual([]);
    expect(build(add(F, make(A, A))).problems).toEqual([]);
  });

  test("has the kind of its poses", () => {
    expect(build(make(A, A)).problems).toEqual(["unexpected-additive final.inputs.pose"]);
    expect(build(add(F, make(F, F))).problems).toEqual(["not-additive out.inputs.pose2"]);
  });

  test("of both kinds is warned of once, at the pose that does not suit its use", () => {
    expect(build(make(A, F)).problems).toEqual([`unexpected-additive out.${first}`]);
    expect(build(make(F, A)).problems).toEqual([`unexpected-additive out.${second}`]);
    expect(build(add(F, make(F, A))).problems).toEqual([`not-additive out_pose2.${first}`]);
    expect(build(add(F, make(A, F))).problems).toEqual([`not-additive out_pose2.${second}`]);
  });
});

test.each([
  ["Final Output", A, "unexpected-additive final.inputs.pose"],
  ["a difference at Final Output", subtract(F, F), "unexpected-additive final.inputs.pose"],
  ["a mirrored pose", mirror(A), "unexpected-additive final.inputs.pose"],
  ["a nested tree", tree({ out: A }), "unexpected-additive final.inputs.pose"],
  ["a referenced graph", reference("additive"), "unexpected-additive final.inputs.pose"],
  ["a full referenced graph as a layer", add(F, reference("full")), "not-additive out.inputs.pose2"],
  ["the inside of a referenced graph", reference("outer"), "unexpected-additive out.attributes.animGraph"],
  ["the base of a layer", mirror(add(A, A)), "unexpected-additive out_pose.inputs.pose1"],
  ["the base of two layers", add(add(A, A), A), "unexpected-additive out_pose1.inputs.pose1"],
  ["swapped inputs", add(A, F), "swapped-inputs out.inputs.pose2"],
  ["a full layer in an additive stack", add(F, add(A, F)), "not-additive out_pose2.inputs.pose2"],
  ["the bind pose as a state of a layer", add(F, states(A, { type: "bind-pose" })), "not-additive out_pose2.b"],
  [
    "Legacy's additive blend",
    wired("blend-two-legacy", { pose1: F, pose2: A }, { additiveBlend: true }),
    "unexpected-additive out.inputs.pose2",
  ],
  ["Pose Subtract's pose", add(F, subtract(A, F)), "unexpected-additive out_pose2.inputs.pose1"],
  ["Pose Subtract's reference", add(F, subtract(F, A)), "unexpected-additive out_pose2.inputs.pose2"],
  ["a Slot's full clip in a layer", add(F, slot(A, "full")), "not-additive out_pose2.attributes.clips[0].clip"],
  ["a Slot's input", slot(A, "full"), "unexpected-additive out.inputs.pose"],
  [
    "a Motion Frame's list",
    wired("motion-frame", { motion: listing("motion", [F, A]) }),
    "unexpected-additive out_motion.attributes.clips[1].clip",
  ],
  ["a controller", mix(F, mirror(lookAt(A))), "not-additive out_pose2_pose.inputs.pose"],
  ["a mix before a controller", lookAt(mix(A, F)), "unexpected-additive out_pose.inputs.pose1"],
  ["a custom node's declared input", wired("my-layer", { a: F, b: F }), "not-additive out.inputs.b"],
])("a mismatch is warned of once: %s", (_, out, problem) => {
  const { problems, diagnostics } = build(out);
  expect(problems).toEqual([problem]);
  expect(diagnostics[0]).toMatchObject({ severity: "warning", message: expect.stringContaining("additive") });
});

test("a warning inside a referenced graph names each file and the place", () => {
  expect(build(reference("outer")).diagnostics[0].message).toMatch(
    /^In "outer", .*In "mixed", root.nodes.out.inputs.pose2: /,
  );
});

test("a root machine must give a full pose", () => {
  expect(compiled(machineDocument(states(A, A), settings)).problems).toEqual(["unexpected-additive root"]);
  expect(compiled(machineDocument(states(A, F), settings)).problems).toEqual(["unexpected-additive a"]);
});

test.each([
  ["additive over additive", add(F, add(A, A))],
  ["a difference", add(F, mirror(subtract(F, F)))],
  ["a difference of additive poses", add(F, subtract(A, A))],
  ["an additive referenced graph", add(F, tree({ out: reference("additive") }))],
  ["a Slot's additive clip over either kind", add(slot(F, "delta"), slot(A, "delta"))],
  ["a frame of an additive clip", add(F, wired("motion-frame", { motion: A }))],
  [
    "a hub between additive states",
    add(F, machine({ a: A, hub: { type: "hub" }, b: A }, [go("a", "hub", "go"), go("hub", "b", "go")])),
  ],
  ["a disabled additive pose among full ones", mix(F, OFF)],
  ["a controller after a layer", lookAt(add(F, A))],
  ["a custom layer", wired("my-layer", { a: F, b: A })],
])("a right graph has no warning: %s", (_, out) => {
  expect(build(out).problems).toEqual([]);
});

// The bind pose in an empty pose's place would add 1 to the hand, and double the neck.
test.each([
  ["an empty state", states(EMPTY, A), 2],
  ["an empty tree as a state", states({ type: "blend-tree", nodes: { final: { type: "final-output" } } }, A), 2],
  ["an Entry with no state before it", machine({ inner: states({ type: "entry" }, A) }), 2],
  ["a disabled Pose 1", mix(OFF, A), 3.5],
  ["a disabled Pose 2", mix(A, OFF), 3.5],
  ["a disabled pose of Blend N", wired("blend-n", { pose0: OFF, pose1: A }, {}, { weight: 0.25 }), 2.75],
  ["an unwired pose of Pose Switch", wired("pose-switch", { pose1: A }, {}, { decisionValue: 0 }), 2],
  ["Pose Mask with no base", wired("pose-mask", { pose0: A }, { mask0: { hand: 1 } }), 5],
  ["Pose Mask (Legacy)", wired("pose-mask-legacy", { pose0: A }, { mask1: { hand: 1 } }), 5],
])("among additive poses, %s adds nothing and has no warning", (_, layer, x) => {
  const { graph, problems } = build(add(F, layer));
  const hero = graph.createInstance();
  hero.update(0.1);
  expect(problems).toEqual([]);
  expectJoint(jointOf(hero, "hand"), { t: [x, 0, 0] });
  expectJoint(jointOf(hero, "neck"), { t: [0, 1, 0], s: [1, 1, 1] });
});

test("an empty state among full ones is still the bind pose, and is warned of", () => {
  const { graph, problems } = build(states(EMPTY, F));
  const hero = graph.createInstance();
  hero.update(0.1);
  expect(problems).toEqual(["no-clips out.a.attributes.clips"]);
  expectJoint(jointOf(hero, "hand"), { t: [1, 0, 0] });
});

test("a chain of thousands of nodes is followed to its end", () => {
  const link = (index) => ({ type: "morph-target", inputs: { pose: `n${index}.pose` } });
  const chain = Object.fromEntries(Array.from({ length: 9000 }, (_, index) => [`n${index + 1}`, link(index)]));
  const document = documentOf({ n0: listing("motion", [F, A]), ...chain, out: link(9000) }, settings);
  expect(compiled(document).problems).toEqual(["unexpected-additive n0.attributes.clips[1].clip"]);
});
