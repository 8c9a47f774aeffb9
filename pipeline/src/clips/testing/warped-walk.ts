import { compile } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { guessSettings } from "@animgraph/runtime/fit";
import { Matrix4, Quaternion, Vector3 } from "three";
import { expect } from "vitest";
import { modelOf } from "../../document/testing/models.ts";
import { slidesOf } from "./foot-slide.ts";
import { Footprints, skinnedPose } from "./footprints.ts";
import { jointAt, playScript, withJointsFilled } from "./locked-play.ts";
import { footworkOf } from "./rigs.ts";

const UP = new Vector3(0, 1, 0);
const DEGREE = Math.PI / 180;
const HEADING = new Quaternion().setFromAxisAngle(UP, 2);
const ORDER = ["orientation-warp", "stride-warp"];

/** A clip through both warps, whose joints the quick fix has filled in. */
function warpedDocument(rig, clip, order, attributes = {}) {
  const [first, second] = order.map((type) => ({
    type,
    attributes: attributes[type],
    inputs: { velocity: "parameters.velocity" },
  }));
  const nodes = {
    parameters: { type: "parameters" },
    clip: { type: "motion", attributes: { clips: [{ clip }] } },
    first: { ...first, inputs: { ...first.inputs, pose: "clip.pose" } },
    second: { ...second, inputs: { ...second.inputs, pose: "first.pose" } },
    output: { type: "final-output", inputs: { pose: "second.pose" } },
  };
  const settings = guessSettings(rig);
  const clips = { [clip]: { velocity: [...footworkOf(rig, clip, settings).velocity] } };
  return withJointsFilled(modelOf(nodes, { ...settings, clips, parameters: { velocity: { type: "vector3" } } }), rig);
}

function withoutWarps(document, rig, clip) {
  const nodes = {
    clip: { type: "motion", attributes: { clips: [{ clip }] } },
    output: { type: "final-output", inputs: { pose: "clip.pose" } },
  };
  return compile({ ...document, root: { type: "blend-tree", nodes } }, rig);
}

/** Two seconds at a steady velocity, in the character's frame: each frame's joints, and where root motion led. */
function walk(graph, velocity) {
  const hero = graph.createInstance();
  const travelled = new Vector3();
  hero.set("velocity", velocity.clone().applyQuaternion(HEADING).toArray());
  hero.place([0, 0, 0], HEADING.toArray());
  const frames = Array.from({ length: 120 }, (_, frame) => {
    hero.update(1 / 60);
    travelled.add(new Vector3(...hero.rootMotion.t));
    const matrices = hero.modelMatrices();
    const byJoint = new Map(
      graph.rig.joints.map(({ name }, joint) => [name, new Matrix4().fromArray(matrices, 16 * joint)]),
    );
    const at = (name) => new Vector3().setFromMatrixPosition(byJoint.get(name)).addScaledVector(velocity, frame / 60);
    const rotation = (name) => {
      const turned = new Quaternion();
      byJoint.get(name).decompose(new Vector3(), turned, new Vector3());
      return turned.normalize();
    };
    return { at, rotation, time: (frame + 1) / 60 };
  });
  return { frames, travelled };
}

/**
 * Checks that with default settings no foot slides, whatever the clip's own do, and that the hip is on average at most
 * `mostDrop` metres lower than in the clip.
 */
export function expectPlantedGait(rig, clip, mostDrop) {
  const document = warpedDocument(rig, clip, ORDER);
  const joints = document.root.nodes.first.attributes;
  const graph = compile(document, rig, { nodes: controllers });
  const play = (hero, rate) => {
    const prints = new Footprints(hero, { joints, standing: skinnedPose(rig) });
    let height = 0;
    playScript([hero], [[3]], rate, (seconds) => {
      prints.take(seconds);
      height += jointAt(hero, joints.hip).y / (3 * rate);
    });
    return { prints, height, velocity: prints.position.clone().divideScalar(3) };
  };
  const plain = play(withoutWarps(document, rig, clip).createInstance(), 60);
  for (const [scale, degrees, rate] of [
    [0.6, 0, 144],
    [0.6, -60, 60],
    [1, 60, 24],
    [1.4, 0, 60],
    [1.4, 60, 144],
    [1.4, -60, 60],
  ]) {
    const hero = graph.createInstance();
    const wanted = plain.velocity
      .clone()
      .applyAxisAngle(UP, degrees * DEGREE)
      .multiplyScalar(scale);
    hero.set("velocity", wanted.toArray());
    const { prints, height, velocity } = play(hero, rate);
    const label = `${scale} times the speed, ${degrees}° off`;
    expect(velocity.distanceTo(wanted), label).toBeLessThan(0.01);
    expect(prints.steps.length, label).toBeGreaterThan(2);
    expect(prints.worst.slide, label).toBeLessThan(0.03);
    expect(plain.height - height, label).toBeLessThan(mostDrop);
  }
}

/**
 * Checks a gait from 0.6 to 1.4 times its speed and up to 60° off its direction, against the clip as it is. The tempo is
 * kept and the feet are not locked, so that each frame can be compared with the clip's.
 */
export function expectWarpedGait(rig, clip, order = ORDER) {
  const document = warpedDocument(rig, clip, order, {
    "orientation-warp": { lockFeet: false },
    "stride-warp": { lockFeet: false, tempoShare: 0 },
  });
  const { nodes } = document.root;
  const joints = { ...nodes.first.attributes, ...nodes.second.attributes };
  const graph = compile(document, rig, { nodes: controllers });
  const unwarped = withoutWarps(document, rig, clip);
  const own = walk(unwarped, new Vector3()).travelled.divideScalar(2);
  const plain = walk(unwarped, own).frames;
  const { contacts, duration } = footworkOf(rig, clip, guessSettings(rig));
  const parentOf = (name) => rig.joints[rig.joints.find((joint) => joint.name === name).parent].name;
  for (const [scale, degrees] of [0.6, 1, 1.4].flatMap((each) => [-60, 0, 25, 60].map((angle) => [each, angle]))) {
    const warp = (vector) =>
      vector
        .clone()
        .applyAxisAngle(UP, degrees * DEGREE)
        .multiplyScalar(scale);
    const { frames, travelled } = walk(graph, warp(own));
    const label = `${scale} times the speed, ${degrees}° off`;
    expect(travelled.distanceTo(warp(own).multiplyScalar(2)), label).toBeLessThan(0.01);
    for (const { foot: side, down, up } of contacts) {
      const [toe, foot] = [joints[`${side}Toe`], joints[`${side}Foot`]];
      const isPlanted = ({ time }) => (time + duration - down) % duration <= (up + duration - down) % duration;
      // A clip's own toe rolls and slips too. That is the animator's, and is taken off.
      const slips = frames.map(({ at, time }, frame) => ({
        time,
        joints: new Map([
          [
            toe,
            at(toe)
              .sub(warp(plain[frame].at(toe)))
              .toArray(),
          ],
        ]),
      }));
      const slides = slidesOf(slips, toe, isPlanted);
      expect(slides.length).toBeGreaterThan(1);
      expect(Math.max(...slides), label).toBeLessThan(0.03);
      let [lift, hinge] = [0, 0];
      const [knee, thigh] = [parentOf(foot), parentOf(parentOf(foot))];
      const axisIn = ({ at, rotation }) =>
        at(knee)
          .sub(at(thigh))
          .normalize()
          .cross(at(foot).sub(at(knee)).normalize())
          .applyQuaternion(rotation(thigh).invert());
      for (const [index, frame] of frames.entries()) {
        const before = plain[index];
        if (isPlanted(frame)) lift = Math.max(lift, Math.abs(frame.at(toe).y - before.at(toe).y));
        if (Math.min(axisIn(before).length(), axisIn(frame).length()) > 0.1)
          hinge = Math.max(hinge, axisIn(frame).angleTo(axisIn(before)) / DEGREE);
        expect(frame.rotation(joints.chest).angleTo(before.rotation(joints.chest)), label).toBeLessThan(DEGREE);
      }
      expect(lift, label).toBeLessThan(0.01);
      expect(hinge, label).toBeLessThan(1);
    }
  }
}
