import { readFileSync } from "node:fs";
import { compile, defineNode } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { turn } from "../gltf/testing/model-file.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { engines } from "./testing/engines.ts";
import { meddlingIn } from "./testing/meddling.ts";
import { buildPuppet } from "./testing/puppet.ts";
import { millimetresApart } from "./testing/vertices.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");
const rig = await readGltf(mannequin);
const FAR = 50;

let poses = 0;
const counter = defineNode({
  type: "counter",
  name: "Counter",
  tab: "Misc",
  help: "Counts poses.",
  attributes: {},
  ports: { inputs: {}, outputs: { pose: { label: "Pose", type: "pose", help: "The walk." } } },
  build(node) {
    node.poseOutput({ buffer: node.poses.bind });
    return { pose: () => ++poses };
  },
});

function countedGraph(clip, settings = { rootMotion: { joint: "root" } }) {
  const out = { type: "blend-two", inputs: { pose1: "clip.pose", pose2: "counter.pose", weight: 0.01 } };
  return compile(documentOf({ clip: motion(clip), counter: { type: "counter" }, out }, settings), rig, {
    nodes: [counter],
  });
}

const extent = (points, pick) =>
  [0, 1, 2].map((axis) => points.reduce((most, at) => pick(most, at[axis]), points[0][axis]));

describe.each([engines[0], engines[2], engines[5], engines[6]])("$name", (engine) => {
  const { isInView, box, hits, startFrame } = meddlingIn(engine);

  async function bind(graph, route = "bindModel", bytes = mannequin) {
    const instance = graph.createInstance();
    const binding = (await engine.load(bytes)).bind(instance, route);
    const frame = (seenFrom, dt = 0.1) => {
      startFrame(binding.root);
      instance.update(dt);
      binding.applyPose();
      return isInView(binding.root, seenFrom);
    };
    return { instance, binding, frame };
  }

  test("a fallen character's bounds hold it closely, and rays hit it", async () => {
    const { binding, frame } = await bind(countedGraph("Run"));
    frame(-FAR);
    box(binding.root);
    frame(-FAR);
    const hips = binding.joint("root");
    hips.position.set(3, 0.2, 0);
    (hips.rotationQuaternion ?? hips.quaternion).set(...turn(-90, [0, 0, 1]));
    startFrame(binding.root);
    const points = engine.drawnVertices(binding.root).flat();
    const [[min, max], low, high] = [box(binding.root), extent(points, Math.min), extent(points, Math.max)];
    for (const axis of [0, 1, 2]) {
      for (const gap of [low[axis] - min[axis], max[axis] - high[axis]]) {
        expect(gap).toBeGreaterThan(-1e-5);
        expect(gap).toBeLessThan(0.25);
      }
    }
    expect([high[0] - 0.05, high[0] + 1].map((x) => isInView(binding.root, x))).toEqual([true, false]);
    const hitsAt = ([x, , z]) => hits(binding.root, [x, 5, z], [0, -1, 0]);
    const trunk = ["hips", "chest", "head", "shin.L"].map((name) => engine.position(binding.joint(name)));
    expect([...trunk, [0, 0, 0]].map(hitsAt)).toEqual([true, true, true, true, false]);
  });

  test("bounds hold a morphed skin", async () => {
    const bytes = await buildPuppet();
    const { binding, frame } = await bind(
      compile(documentOf({ out: motion("Move") }), await readGltf(bytes)),
      "bindModel",
      bytes,
    );
    frame(-FAR, 0.95);
    const [min, max] = box(binding.root);
    for (const point of engine.skinnedVertices(binding.root))
      expect(point.every((part, axis) => part > min[axis] - 1e-5 && part < max[axis] + 1e-5)).toBe(true);
  });

  test("out of sight it is not posed, until a joint is read or it comes into view", async () => {
    const { binding, frame } = await bind(countedGraph("Walk"));
    const posesIn = (work) => {
      poses = 0;
      for (let count = 0; count < 10; count++) work();
      return poses;
    };
    posesIn(() => frame(FAR));
    expect(posesIn(() => expect(frame(FAR)).toBe(false))).toBe(0);
    expect(posesIn(() => (frame(FAR), engine.position(binding.joint("hand.L"))))).toBe(10);
    posesIn(() => frame(FAR));
    expect(posesIn(() => frame(FAR))).toBe(0);
    expect(posesIn(() => expect(frame(-FAR)).toBe(true))).toBe(10);
  });

  test("a pose that was put off is that of applyPose, though the instance has moved on and is gone", async () => {
    const drawn = [];
    for (const route of ["bindModel", "plainly"]) {
      const graph = countedGraph("Run");
      const { instance, binding, frame } = await bind(graph, route);
      for (let count = 0; count < 4; count++) frame(FAR);
      instance.update(0.3);
      instance.dispose();
      graph.dispose();
      countedGraph("Walk");
      drawn.push(engine.drawnVertices(binding.root));
    }
    expect(millimetresApart(...drawn)).toBeLessThan(0.1);
  });

  test("a clip that carries the body into view is seen, though the root stays out of it", async () => {
    // Without root motion, a run takes the body forward, which this turn makes +X.
    const { binding, frame } = await bind(countedGraph("Run", { scale: 3, facing: "-x" }));
    for (let count = 0; count < 4; count++) frame(FAR, 0.15);
    const seen = frame(5, 0.01);
    expect(extent(engine.drawnVertices(binding.root).flat(), Math.max)[0]).toBeGreaterThan(5);
    expect(seen).toBe(true);
  });
});
