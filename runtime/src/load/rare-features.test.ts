import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readGltf } from "../gltf/index.ts";
import { defineNode } from "../graph/node/definition.ts";
import { motion } from "../nodes/sources/motion.ts";
import { compileTolerant } from "./compile-linked.ts";
import { loadGraph } from "./index.ts";

const character = readFileSync("public/samples/mannequin.glb");
const clip = (name, more?) => ({ type: "motion", attributes: { clips: [{ clip: name }], ...more } });
const tree = (pose, others?) => ({
  type: "blend-tree",
  nodes: { ...others, pose, out: { type: "final-output", inputs: { pose: "pose.pose" } } },
});
const machine = (transition) => ({
  type: "state-machine",
  entry: "walk",
  nodes: { walk: clip("Walk"), run: clip("Run") },
  transitions: [{ from: "walk", to: "run", duration: 1, exitTime: 0.1, ...transition }],
});
const when = (condition) => ({ root: machine({ conditions: [condition] }) });
const lock = { hip: "hips", leftFoot: "foot.L", leftToe: "toe.L", rightFoot: "foot.R", rightToe: "toe.R" };
const mirroring = defineNode({
  ...motion,
  build(node) {
    node.reflection(false);
    return motion.build(node);
  },
});

test.each([
  ["a mirrored clip", { root: tree(clip("Walk", { mirrorMotion: true })) }],
  ["an additive clip in a full pose's place", { root: tree(clip("Walk")), clips: { Walk: { additive: "bind" } } }],
  ["a turn rate", { root: tree(clip("Jump")), clips: { Jump: { turnRate: 90 } } }],
  ["a closed loop", { root: tree(clip("Jump")), clips: { Jump: { closeLoop: true } } }],
  ["a transition's mask", { root: machine({ mask: { head: 0.2 } }) }],
  ["a machine's pose input", { root: tree({ ...machine({}), inputs: { pose: "base.pose" } }, { base: clip("Idle") }) }],
  ["a vector2 condition", when({ type: "vector2", parameter: "stick", value: -1 })],
  ["a tag condition", when({ type: "tag", tags: ["armed"], test: "no-tag-active" })],
  ["a time condition", when({ type: "time", countdownTime: 0.2 })],
  ["a play time condition", when({ type: "play-time", node: "walk", playTime: 0.2 })],
  ["a motion condition", when({ type: "motion", motion: "walk", test: "is-motion-assigned" })],
  ["a lock on plain legs", { root: tree(clip("Walk")), footLock: lock }],
  ["a lock on a longer leg", { root: tree(clip("Walk")), footLock: { ...lock, rightFoot: "toe.R" } }],
  ["a lock on feet that its hip does not carry", { root: tree(clip("Walk")), footLock: { ...lock, hip: "head" } }],
  ["a rare node", { root: tree({ type: "mirror-pose", inputs: { pose: "base.pose" } }, { base: clip("Walk") }) }],
  ["a game's node in a common one's place", { root: tree(clip("Walk")) }, [mirroring]],
])("loadGraph fetches what %s needs, and so gives what the whole compiler gives", async (_, more, nodes = []) => {
  const document = {
    format: "animgraph",
    version: 1,
    parameters: { stick: { type: "vector2" }, armed: { type: "bool" } },
    rootMotion: { joint: "root" },
    mirror: { joints: { "thigh.L": "thigh.R" } },
    ...more,
  };
  const loaded = await loadGraph(document, { character, nodes });
  const whole = compileTolerant(document, await readGltf(character), { nodes });
  const [pose, expected] = [loaded, whole].map(({ graph }) => {
    const hero = graph.createInstance();
    for (let frame = 0; frame < 15; frame++) hero.update(1 / 30);
    return hero.localPose();
  });
  expect(pose).toEqual(expected);
  expect(loaded.warnings).toEqual(whole.diagnostics);
});
