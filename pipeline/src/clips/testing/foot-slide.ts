import { compile } from "@animgraph/runtime";
import { inspectNode } from "@animgraph/runtime/authoring";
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
