import { catalog, checkStructure } from "@animgraph/runtime/authoring";
import { expect, test } from "vitest";
import { nodeClasses } from "../classes/node-classes.ts";
import { imported, importedTree } from "../testing/imported.ts";
import { graphXml, machine, motion, node, pair, parameter, tree } from "../testing/xml.ts";

const NOT_IN_O3DE = [
  "curve",
  "external-pose",
  "sample-clip",
  "sample-blendspace-1d",
  "bool-to-event",
  "send-event",
  "slot",
  "pass-through",
  "foot-lock",
  "motion-warp",
  "orientation-warp",
  "stride-warp",
  "ground-legs",
];
const bt = (kind, key, fields) => node(`BlendTree${kind}Node`, key, fields);
const errorsOf = (document) => checkStructure(document).filter(({ severity }) => severity === "error");

test("every node of the catalog that O3DE has is reached from its class", () => {
  const reached = [...nodeClasses.keys()].map((name) => {
    const { root } = imported(graphXml([machine("M", [node(name, "N")])]));
    return root.nodes.M.nodes.N.type;
  });
  const expected = [...catalog.keys()].filter((type) => !NOT_IN_O3DE.includes(type));
  expect(reached).toHaveLength(expected.length);
  expect(new Set(reached)).toEqual(new Set(expected));
});

test("each rule is for an attribute that its node has", () => {
  const strays = [...nodeClasses.values()].flatMap(({ type, attributes = {} }) =>
    Object.keys(attributes)
      .filter((id) => !(id in catalog.get(type).attributes))
      .map((id) => `${type}.${id}`),
  );
  expect(strays).toEqual([]);
});

// O3DE numbers the modes Blend, Target, Source.
test.each([
  ["Blend2Additive", { extractionMode: 1 }, 1],
  ["Blend2Legacy", { extractionMode: 1, additive: true }, 1],
  ["Blend2Additive", { extractionMode: 2 }, 0],
  ["Blend2Additive", {}, 0],
  ["Blend2Legacy", { extractionMode: 1 }, 0],
  ["Blend2", { extractionMode: 1 }, 0],
])("%s with %j gets %i remarks on O3DE's S + T", (kind, fields, count) => {
  const { nodes, told } = importedTree([bt(kind, "N", fields)]);
  expect(nodes.N.attributes?.extractionMode === "target").toBe(fields.extractionMode === 1);
  expect(told.filter((remark) => /\bN\b.*S \+ T/.test(remark))).toHaveLength(count);
});

const evaluator = (block) => `{${block}-0000-0000-0000-000000000000}`;
const sample = (motionId, coordinates, typeFlags) => ({ motionId, coordinates, typeFlags });
const limit = (min, max) => ({ min, max });

// biome-ignore format: One class to a line.
const settings = [
  ["AnimGraphMotionNode", { motionIds: [pair("a", 1), pair("b", 4)], loop: false, playSpeed: 2, indexMode: 2, mirrorMotion: true }, { clips: [{ clip: "a" }, { clip: "b", weight: 3 }], loop: false, playSpeed: 2, indexingMode: "sequential", mirrorMotion: true }],
  ["AnimGraphMotionNode", { motionIds: ["a", "b"] }, { clips: [{ clip: "a" }, { clip: "b" }] }],
  ["BlendTreeFloatConstantNode", { value: 2.5 }, { constantValue: 2.5 }],
  ["BlendTreeMotionFrameNode", { normalizedTimeValue: 0.25, emitEventsFromStart: true }, { normalizedTime: 0.25, emitEventsFromStart: true }],
  ["BlendTreeBlend2Node", { syncMode: 1, eventMode: 4, extractionMode: 1, mask: [pair("arm", 0)] }, { syncMode: "event-track", eventFilterMode: "none", extractionMode: "target", mask: { arm: 1, "*morphs": 0 } }],
  ["BlendTreeBlend2AdditiveNode", { syncMode: 2, eventMode: 3, extractionMode: 2 }, { syncMode: "full-clip", eventFilterMode: "most-active", extractionMode: "source" }],
  ["BlendTreeBlend2LegacyNode", { additive: true }, { additiveBlend: true }],
  ["BlendTreeMaskNode", { masks: [{ jointNames: [] }, { jointNames: ["arm"], outputEvents: false }] }, { mask1: { arm: 1, "*morphs": 0 }, outputEvents1: false }],
  ["BlendTreeMaskLegacyNode", { mask0: ["arm"], outputEvents3: false }, { mask1: { arm: 1, "*morphs": 0 }, outputEvents4: false }],
  ["BlendTreePoseSubtractNode", { eventMode: 1 }, { eventFilterMode: "follower-node-only" }],
  ["BlendTreeMorphTargetNode", { morphTargetNames: ["smile"] }, { morphTarget: "smile" }],
  ["BlendSpace1DNode", { evaluatorType: evaluator("9ADCE598"), syncMasterMotionId: "b", eventFilterMode: 0, motions: [sample("a", "7 0", 2), sample("b", "3 0", 3)] }, { clips: [{ clip: "a" }, { clip: "b", position: 3 }], evaluator: "move-speed", syncMode: "disabled", syncLeaderMotion: "b", eventFilterMode: "all-currently-active-motions" }],
  ["BlendSpace2DNode", { calculationMethodX: 1, evaluatorTypeY: evaluator("5DB83BA6"), syncMode: 2, syncLeaderMotionId: "gone", motions: [sample("a", "1 2", 4), sample("b", "3 4", 12)] }, { clips: [{ clip: "a", x: 1 }, { clip: "b", x: 3, y: 4 }], yEvaluator: "turn-speed" }],
  ["BlendTreeSmoothingNode", { interpolationSpeed: 0.5, useStartValue: true, startValue: 2, snapTolerance: 0.1 }, { interpolationSpeed: 0.5, useStartValue: true, startValue: 2, snapTolerance: 0.1 }],
  ["BlendTreeBoolLogicNode", { logicFunction: 7, defaultValue: true, trueResult: 2, falseResult: 3 }, { logicFunction: "not-y", defaultValue: true, floatResultWhenTrue: 2, floatResultWhenFalse: 3 }],
  ["BlendTreeFloatConditionNode", { conditionFunction: 3, defaultValue: 1, trueResult: 2, falseResult: 3, trueReturnMode: 1, falseReturnMode: 2 }, { conditionFunction: "is-greater-or-equal", defaultValue: 1, resultWhenTrue: 2, resultWhenFalse: 3, trueReturnMode: "return-x", falseReturnMode: "return-y" }],
  ["BlendTreeFloatSwitchNode", { value0: 1, value4: 5 }, { valueCase0: 1, valueCase4: 5 }],
  ["BlendTreeFloatMath1Node", { mathFunction: 25 }, { mathFunction: "negate" }],
  ["BlendTreeFloatMath2Node", { mathFunction: 9, defaultValue: 2 }, { mathFunction: "power", defaultValue: 2 }],
  ["BlendTreeRangeRemapperNode", { inputMin: 1, inputMax: 2, outputMin: 3, outputMax: 4 }, { inputMin: 1, inputMax: 2, outputMin: 3, outputMax: 4 }],
  ["BlendTreeVector3Math1Node", { mathFunction: 2 }, { mathFunction: "normalize" }],
  ["BlendTreeVector3Math2Node", { mathFunction: 1, defaultValue: "1 2 3" }, { mathFunction: "cross-product", defaultValue: [-1, 3, 2] }],
  ["BlendTreeRotationMath2Node", { mathFunction: 1, defaultValue: "0 0 0.6 0.8" }, { mathFunction: "inverse-rotate", defaultValue: [0, 0.6, 0, 0.8] }],
  ["BlendTreeRotationComposeNode", { ComposeMode: 1 }, { composeMode: "axis-angle" }],
  ["BlendTreeRotationDecomposeNode", { DecomposeMode: 1 }, { decomposeMode: "axis-angle" }],
  ["BlendTreeAccumTransformNode", { targetNodeName: "a", translateAxis: 1, rotationAxis: 2, scaleAxis: 0, translateSpeed: 2, rotateSpeed: 3, scaleSpeed: 4, invertTranslation: true, invertRotation: true, invertScale: true }, { node: "a", translationAxis: "y", rotationAxis: "z", scalingAxis: "x", translateSpeed: 2, rotateSpeed: 3, scaleSpeed: 4, invertTranslation: true, invertRotation: true, invertScale: true }],
  ["BlendTreeFabrikNode", { rootNodeName: "a", endNodeName: "b", iterations: 15, precision: 0.01 }, { rootNode: "a", endNode: "b", iterations: 15, precision: 0.01, closeGap: false }],
  ["BlendTreeFootIKNode", { leftFootJointName: "a", leftToeJointName: "b", rightFootJointName: "c", rightToeJointName: "d", hipJointName: "e", footPlantMethod: 0, raycastLength: 2, feetHeightOffset: 3, maxHipAdjustment: 4, maxFootAdjustment: 5, blendSpeed: 6, footBlendSpeed: 7, hipBlendSpeed: 8, adjustHip: false, footLock: false }, { leftFoot: "a", leftToe: "b", rightFoot: "c", rightToe: "d", hip: "e", footplantMethod: "motion-events", raycastLength: 2, heightOffset: 3, maxHipAdjustment: 4, maxFootAdjustment: 5, legBlendSpeed: 6, footBlendSpeed: 7, hipBlendSpeed: 8, hipAdjustment: false, locking: false, skipTwistJoints: false }],
  ["BlendTreeGetTransformNode", { actorNode: pair("a", 0), transformSpace: 2 }, { node: "a", transformSpace: "world" }],
  ["BlendTreeSetTransformNode", { nodeName: "a", transformSpace: 1 }, { node: "a", transformSpace: "model" }],
  ["BlendTreeLookAtNode", { targetNodeName: "a", postRotation: "0 0.6 0 0.8", limitsEnabled: true, limitMin: "-1 -2", limitMax: "3 4", constraintRotation: "0.6 0 0 0.8", twistAxis: 1, smoothing: false, followSpeed: 0.5 }, { node: "a", postRotation: [0, 0.6, 0, 0.8], enableLimits: true, yawPitchMin: [-1, -2], yawPitchMax: [3, 4], constraintRotation: [0.6, 0, 0, 0.8], enableSmoothing: false, followSpeed: 0.5 }],
  ["BlendTreeTransformNode", { targetNodeName: "a", minTranslation: "1 2 3", maxTranslation: "2 2 3", minRotation: "3 2 3", maxRotation: "4 2 3", minScale: "5 2 3", maxScale: "6 2 3" }, { node: "a", minTranslation: [1, 2, 3], maxTranslation: [2, 2, 3], minRotation: [3, 2, 3], maxRotation: [4, 2, 3], minScale: [5, 2, 3], maxScale: [6, 2, 3] }],
  ["BlendTreeTwoLinkIKNode", { endNodeName: "a", endEffectorNodeName: "b", alignToNode: pair("c", 0), bendDirNodeName: "d", rotationEnabled: true, relativeBendDir: false, extractBendDir: true }, { endNode: "a", endEffector: "b", alignTo: "c", bendDirNode: "d", enableRotationGoal: true, relativeBendDir: false, extractBendDir: true, skipTwistJoints: false, hinge: false }],
  ["BlendTreeSimulatedObjectNode", { stiffnessFactor: 2, gravityFactor: 3, dampingFactor: 0.5, numIterations: 4, collisionDetection: false, simulationRate: 60 }, { stiffnessFactor: 2, gravityFactor: 3, dampingFactor: 0.5, iterations: 4, collisions: false }],
  // Twisting about X, O3DE's Z limits bound X, its Y limits Z, and its X limits Y.
  ["BlendTreeRotationLimitNode", { twistAxis: 0, rotationLimits: [limit(-10, 10), limit(-20, 20), limit(-30, 300)] }, { twistAxis: "x", minAngles: [-30, -10, -20], maxAngles: [60, 10, 20] }],
];

test.each(settings)("the settings of %s carry over", (name, fields, attributes) => {
  const { document, nodes, told } = importedTree([node(name, "N", fields)]);
  expect(nodes.N.attributes).toEqual(attributes);
  expect(told.filter((line) => /left out/i.test(line))).toEqual([]);
  expect(errorsOf(document)).toEqual([]);
});

test("wires follow O3DE's port numbers", () => {
  const weights = [3, 0].map((portId) => ({ portId, weightRange: portId + 1 }));
  // biome-ignore format: One node to a line.
  const { nodes, told } = importedTree([
    bt("FloatConstant", "c"),
    motion("m", "a", { wires: [["c", 0, 1]] }),
    bt("MotionFrame", "frame", { wires: [["m", 1, 0], ["c", 0, 1]] }),
    node("BlendSpace2DNode", "space", { wires: [["c", 0, 2]] }),
    bt("BlendN", "n", { wires: [["c", 0, 10], ["m", 0, 3], ["frame", 0, 0]], paramWeights: weights }),
    bt("Mask", "mask", { wires: [["m", 0, 0], ["n", 0, 4]] }),
    bt("FootIK", "feet", { wires: [["c", 0, 5], ["c", 0, 9], ["c", 0, 10]] }),
    bt("TwoLinkIK", "arm", { wires: [["up", 0, 1], ["up", 0, 3], ["c", 0, 4]] }),
    bt("Vector3Compose", "up", { wires: [["c", 0, 2]] }),
    bt("Vector3Decompose", "parts", { wires: [["up", 0, 0]] }),
    bt("Smoothing", "height", { wires: [["parts", 2, 0]] }),
    node("AnimGraphReferenceNode", "other", { animGraphAsset: "id={0}:0,hint={anims/arms.animgraph}", maskedParameterNames: ["unused", "reach"], wires: [["up", 0, 1]] }),
  ]);
  expect(Object.fromEntries(Object.entries(nodes).map(([name, { inputs }]) => [name, inputs]))).toEqual({
    m: { inPlace: "c.output" },
    frame: { motion: "m.motion", time: "c.output" },
    space: { inPlace: "c.output" },
    n: { pose0: "frame.pose", pose3: "m.pose", weight: "c.output" },
    mask: { basePose: "m.pose", pose3: "n.pose" },
    feet: { legBlendSpeed: "c.output", lockFeet: "c.output", weight: "c.output" },
    arm: { goalPos: "up.vector", bendDir: "up.vector", weight: "c.output" },
    up: { y: "c.output" },
    parts: { vector: "up.vector" },
    height: { dest: "parts.y" },
    other: { reach: "up.vector" },
    Final: { pose: "Rest.pose" },
  });
  expect(nodes.n.attributes.thresholds).toEqual([1, 4]);
  expect(nodes.other.attributes).toEqual({
    animGraph: "arms.animgraph.json",
    parameterMask: [{ name: "reach", type: "vector3" }],
  });
  expect(told).toEqual(["T/other: It plays arms.animgraph.json. Import arms.animgraph too."]);
});

test("parameters keep their types, ranges, order and groups, in our axes", () => {
  const range = { hasMinValue: true, minValue: -1, hasMaxValue: false, maxValue: 9 };
  const inner = parameter("Group", "Aim", {
    childParameters: [parameter("Vector3Gizmo", "goal", { defaultValue: "1 2 3" })],
  });
  const parameters = [
    parameter("FloatSpinner", "speed", { defaultValue: 0.5, ...range }),
    parameter("Group", "Arms", { childParameters: [inner, parameter("Tag", "armed", { defaultValue: true })] }),
    parameter("Mystery", "odd"),
    parameter("IntSlider", "__proto__", { defaultValue: 2, description: "How many" }),
    parameter("String", "weapon", { defaultValue: "12" }),
    parameter("Color", "tint", { defaultValue: "1 0.5 0 1" }),
    parameter("Rotation", "turn", { defaultValue: "0.6 0 0 0.8" }),
  ];
  const reads = (source, port) => bt("Smoothing", `${source}${port}`, { wires: [[source, port, 0]] });
  const { document, nodes, told } = importedTree(
    [
      bt("Parameter", "all"),
      bt("Parameter", "some", { parameterNames: ["armed", "gone", "speed"] }),
      bt("Parameter", "stale", { parameterNames: ["gone"] }),
      reads("all", 4),
      reads("some", 1),
      reads("stale", 2),
    ],
    { parameters },
  );
  expect(Object.entries(document.parameters)).toEqual([
    ["__proto__", { type: "int", default: 2 }],
    ["armed", { type: "tag", default: true }],
    ["goal", { type: "vector3", default: [-1, 3, 2] }],
    ["speed", { type: "float", default: 0.5, min: -1 }],
    ["tint", { type: "color", default: [1, 0.5, 0, 1] }],
    ["turn", { type: "rotation", default: [-0.6, 0, 0, 0.8] }],
    ["weapon", { type: "string", default: "12" }],
  ]);
  expect(document.layout.parameterOrder).toEqual(["speed", "goal", "armed", "__proto__", "weapon", "tint", "turn"]);
  expect(document.layout.parameterGroups).toEqual({ goal: "Arms / Aim", armed: "Arms" });
  expect([nodes.all4, nodes.some1, nodes.stale2].map(({ inputs }) => inputs.dest)).toEqual([
    "all.__proto__",
    "some.armed",
    "stale.armed",
  ]);
  expect(told).toEqual([expect.stringMatching(/odd.*MysteryParameter/), expect.stringMatching(/__proto__.*How many/)]);
});

test("forbidden and repeated names are mended, and wires follow", () => {
  const names = ["a.b", "a_b", "a/b", "a_b", "", "__proto__"];
  const { document, nodes, told } = importedTree([
    ...names.map((name, index) => motion(`m${index}`, `clip${index}`, { name })),
    bt("BlendN", "n", { wires: names.map((_, index) => [`m${index}`, 0, index]) }),
  ]);
  const sources = Object.values(nodes.n.inputs).map((wire) => wire.split(".")[0]);
  expect(sources).toEqual(["a_b 2", "a_b", "a_b 3", "a_b 4", "Node", "__proto__"]);
  expect(sources.map((name) => nodes[name].attributes.clips[0].clip)).toEqual(names.map((_, index) => `clip${index}`));
  expect(told).toHaveLength(4);
  expect(errorsOf(document)).toEqual([]);
});

test("a node that we lack stays as a placeholder, with its wires and settings", () => {
  const { nodes, told } = importedTree([
    node("MyDollNode", "doll", { simulatedJoints: ["hip"], wires: [["Rest", 0, 0]] }),
    node("MyGemNode", "mine", { strength: 3, wires: [["doll", 0, 1]] }),
  ]);
  expect(nodes.doll).toEqual({
    type: "o3de-MyDollNode",
    attributes: { simulatedJoints: ["hip"] },
    inputs: { input0: "Rest.pose" },
  });
  expect(nodes.mine).toEqual({
    type: "o3de-MyGemNode",
    attributes: { strength: "3" },
    inputs: { input1: "doll.output0" },
  });
  expect(told).toEqual([
    expect.stringMatching(/^T\/doll: .*placeholder/),
    expect.stringMatching(/^T\/mine: .*MyGemNode/),
  ]);
});

test.each([
  [motion("N", "a", { playSpeed: 500 }), /Play Speed was 500.*now 100/],
  [motion("N", "a", { playSpeed: "nan" }), /Play Speed was "nan"/],
  [motion("N", "a", { wobble: 3 }), /Left out.*wobble \(3\)/],
  [motion("N", "a", { wires: [["nobody", 0, 0]] }), /"playSpeed" was left out/],
  [motion("N", "a", { wires: [["Rest", 0, 0]] }), /gives a pose, and it takes a float/],
  [motion("N", "a", { wires: [["Rest", 0, 7]] }), /port 7 was left out/],
  [bt("FloatMath1", "N", { mathFunction: 99 }), /Math Function was "99"/],
  [bt("Mask", "N", { disabled: true }), /was disabled/],
  [bt("MorphTarget", "N", { morphTargetNames: ["a", "b"] }), /left out: b/],
  [node("AnimGraphEntryNode", "N"), /became the Bind Pose/],
  [tree("N", []), /no Final Output/],
])("what cannot carry over is listed, and the graph stays valid: %#", (stored, message) => {
  const { document, told } = importedTree([stored]);
  expect(told).toEqual([expect.stringMatching(message)]);
  expect(told[0]).toMatch(/^T\/N: /);
  expect(errorsOf(document)).toEqual([]);
});
