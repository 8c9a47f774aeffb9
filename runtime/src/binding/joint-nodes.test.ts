import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { VRMHumanoid, VRMSpringBoneJoint, VRMSpringBoneManager, VRMUtils } from "@pixiv/three-vrm";
import fc from "fast-check";
import { readFileSync } from "node:fs";
import { Box3 } from "three";
import { expect, test } from "vitest";
import { documentOf, motion } from "../testing/graphs.ts";
import { engines } from "./testing/engines.ts";
import { meddlingIn } from "./testing/meddling.ts";
import { buildPorter } from "./testing/porter.ts";
import { millimetresApart, step } from "./testing/vertices.ts";

const porter = await buildPorter();
const graph = compile(documentOf({ out: motion("Move") }, { rootMotion: { joint: "root" } }), await readGltf(porter));
const mannequin = readFileSync("public/samples/mannequin.glb");
const walking = compile(
  documentOf({ out: motion("Walk") }, { rootMotion: { joint: "root" } }),
  await readGltf(mannequin),
);

const near = (values) => values.map((value) => expect.closeTo(value, 3));
const part = fc.integer({ min: -90, max: 90 }).map((hundredths) => hundredths / 100);
const joint = fc.nat(graph.rig.joints.length - 1);

async function twins(engine, bytes, played, prepare = (_root) => {}) {
  const made = [];
  for (const route of ["bindModel", "plainly"]) {
    const [model, instance] = [await engine.load(bytes), played.createInstance()];
    prepare(model.root);
    made.push({ instance, binding: model.bind(instance, route), watched: [], kept: [] });
  }
  return made;
}

test.each([engines[0], engines[3], engines[5], engines[6]])(
  "whatever a game does to its joints, the model is as a plain write of every node leaves it, in $name",
  async (engine) => {
    const { acts, startFrame, shown } = meddlingIn(engine);
    const act = fc.record({
      name: fc.constantFrom(...Object.keys(acts)),
      joint,
      other: joint,
      vector: fc.tuple(part, part, part),
    });
    const frame = fc.record({ acts: fc.array(act, { maxLength: 3 }), isPosed: fc.nat(4), isDrawn: fc.boolean() });
    const property = fc.asyncProperty(fc.array(frame, { minLength: 2, maxLength: 6 }), async (frames) => {
      const both = await twins(engine, porter, graph);
      for (const [index, { acts: list, isPosed, isDrawn }] of frames.entries()) {
        for (const { instance, binding } of both) {
          startFrame(binding.root);
          if (isPosed) step(instance, binding, 0.13);
          else instance.update(0.13);
        }
        for (const { name, vector, ...at } of list) {
          const [ours, theirs] = both.map(({ binding: { root, joints }, watched, kept }) => {
            const result = acts[name]({ root, node: joints[at.joint], other: joints[at.other], vector, kept });
            if (result && !Array.isArray(result)) watched.push(result);
            return Array.isArray(result) ? result : [];
          });
          expect(ours).toEqual(near(theirs));
        }
        if (!isDrawn && index < frames.length - 1) continue;
        for (const { binding } of both) startFrame(binding.root);
        expect(millimetresApart(...both.map(({ binding }) => engine.drawnVertices(binding.root)))).toBeLessThan(0.1);
        const [ours, theirs] = both.map(({ binding, watched }) => [...watched, ...binding.joints].flatMap(shown));
        expect(ours).toEqual(near(theirs));
      }
    });
    await fc.assert(property, { numRuns: 150 });
  },
);

test("three-vrm's springs and humanoid move a bound model as they move any other", async () => {
  const engine = engines[5];
  const both = await twins(engine, mannequin, walking, (root) => VRMUtils.combineSkeletons(root));
  const drawn = both.map(({ instance, binding }) => {
    const springs = new VRMSpringBoneManager();
    springs.addJoint(new VRMSpringBoneJoint(binding.joint("forearm.L"), binding.joint("hand.L"), { gravityPower: 2 }));
    springs.setInitState();
    const humanoid = new VRMHumanoid({ head: { node: binding.joint("head") } });
    humanoid.getNormalizedBoneNode("head").rotation.y = 1;
    for (let frame = 0; frame < 20; frame++) {
      step(instance, binding, 1 / 30);
      humanoid.update();
      springs.update(1 / 30);
    }
    return engine.drawnVertices(binding.root);
  });
  expect(millimetresApart(...drawn)).toBeLessThan(0.1);
});

test("in three.js, measuring or cloning a bound model wakes no joint", async () => {
  const [{ instance, binding }] = await twins(engines[5], mannequin, walking);
  const hand = binding.joint("hand.L");
  const sleeping = hand.position;
  step(instance, binding, 0.3);
  new Box3().setFromObject(binding.root, true);
  const copy = binding.root.clone().getObjectByName(hand.name);
  expect(hand.position).toBe(sleeping);
  expect([...copy.quaternion]).toEqual([...hand.quaternion]);
  expect(hand.position).not.toBe(sleeping);
});
