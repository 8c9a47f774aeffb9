import type { Instance } from "@animgraph/runtime";

const STRIDE = 10;

/** Nine digits tell every float32 from its neighbours; the rest would be noise. */
function trimmed(values: Float32Array): number[] {
  return Array.from(values, (value) => Number(value.toPrecision(9)));
}

/** What `eval` prints of a character after an update. */
export function frameRecord(instance: Instance, frame: number, time: number) {
  const { joints, morphs } = instance.graph.rig;
  const { curves } = instance.graph;
  const pose = trimmed(instance.localPose());
  const weights = trimmed(instance.morphWeights());
  return {
    frame,
    time,
    states: instance.states,
    joints: joints.map(({ name, node }, joint) => {
      const at = joint * STRIDE;
      return {
        name,
        node,
        t: pose.slice(at, at + 3),
        r: pose.slice(at + 3, at + 7),
        s: pose.slice(at + 7, at + STRIDE),
      };
    }),
    morphs: Object.fromEntries(morphs.map(({ name }, morph) => [name, weights[morph]])),
    ...(curves.length > 0 && { curves: Object.fromEntries(curves.map((name) => [name, instance.curve(name)])) }),
    rootMotion: instance.rootMotion,
    events: instance.events.map(({ name, clip, weight, kind, payload }) => ({
      name,
      clip,
      weight,
      ...(kind === "instant" ? {} : { kind }),
      payload,
    })),
  };
}
