import { compile } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
import { MotionChecks, Recorder } from "@animgraph/runtime/debug";
import { compileLinked } from "@animgraph/runtime/load";
import { documentOf } from "../../document/testing/models.ts";
import { positionOf } from "../feet/foot-paths.ts";

const DT = 1 / 120;

/** Sweeps a marker-synced Blend Space 1D from one speed to another, and gives each frame's joints over the floor. */
export function sweep(rig, settings, [from, to], seconds) {
  const clips = Object.keys(settings.clips).map((clip) => ({ clip }));
  const nodes = {
    parameters: { type: "parameters" },
    gait: {
      type: "blend-space-1d",
      attributes: { clips, evaluator: "move-speed", syncMode: "event-track" },
      inputs: { x: "parameters.speed" },
    },
    output: { type: "final-output", inputs: { pose: "gait.pose" } },
  };
  const document = { format: "animgraph", version: 1, ...settings, parameters: { speed: { type: "float" } } };
  const instance = compile({ ...document, root: { type: "blend-tree", nodes } }, rig).createInstance();
  const root = [0, 0, 0];
  return Array.from({ length: Math.round(seconds / DT) }, (_, frame) => {
    instance.set("speed", from + ((to - from) * frame * DT) / seconds);
    instance.update(DT);
    // These gaits go straight, so steps add up without turning.
    for (const axis of [0, 1, 2]) root[axis] += instance.rootMotion.t[axis];
    const matrices = instance.modelMatrices();
    const joints = new Map(
      rig.joints.map(({ name }, joint) => [name, positionOf(matrices, joint).map((at, axis) => at + root[axis])]),
    );
    return { joints, clips: inspectNode(instance, "gait").clips };
  });
}

/** Whether every clip that has weight in a frame has the foot on the floor. `contactOf` gives its phases. */
export function inStance({ clips }, contactOf) {
  return clips.every(({ clip, weight, phase }) => {
    const { down, up } = contactOf(clip);
    return weight === 0 || (down < up ? phase >= down && phase <= up : phase >= down || phase <= up);
  });
}

/** For each step, the furthest that a joint gets, along the floor, from where it was planted. */
export function slidesOf(frames, joint, isPlanted) {
  const slides = [];
  let landing;
  for (const frame of frames) {
    if (!isPlanted(frame)) {
      landing = undefined;
      continue;
    }
    const [x, , z] = frame.joints.get(joint);
    if (!landing) slides.push(0);
    landing ??= { x, z };
    slides.push(Math.max(slides.pop(), Math.hypot(x - landing.x, z - landing.z)));
  }
  return slides;
}

/** An instance that loops one clip. */
export function playClip(rig, settings, clip, files = {}) {
  const nodes = {
    play: { type: "motion", attributes: { clips: [{ clip }] } },
    output: { type: "final-output", inputs: { pose: "play.pose" } },
  };
  return compileLinked(documentOf(nodes, settings), rig, { files }).createInstance();
}

/** The slides that the motion checks find in so many seconds. `before` is called with the time of each frame. */
export function checkedSlides(instance, feet, seconds, before = (_time) => {}) {
  const recorder = new Recorder(instance);
  for (let frame = 0; frame < 60 * seconds; frame++) {
    before(frame / 60);
    instance.update(1 / 60);
    instance.localPose();
  }
  const checks = new MotionChecks(recorder, { feet: feet.map(({ joint }) => joint) });
  checks.update();
  return checks.findings.filter(({ kind }) => kind === "slide");
}
