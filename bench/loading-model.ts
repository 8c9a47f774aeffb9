import { Document, WebIO } from "@gltf-transform/core";

export interface Size {
  readonly joints: number;
  /** In each track. */
  readonly keys: number;
  readonly clips: number;
}

export const USUAL: Size = { joints: 65, keys: 60, clips: 20 };

const JOINTS_PER_LIMB = 8;
const KEYS_PER_SECOND = 30;

/** A .glb whose every clip turns and moves every joint, so that no track can be dropped as constant. */
export function writeModel({ joints, keys, clips }: Size): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type: "SCALAR" | "VEC3" | "VEC4", key: (at: number) => number[]) => {
    const values = Float32Array.from(Array.from({ length: keys }, (_, at) => key(at)).flat());
    return document.createAccessor(undefined, buffer).setType(type).setArray(values);
  };
  const nodes = Array.from({ length: joints }, (_, at) =>
    document.createNode(`joint${at}`).setTranslation([0, 0.1, 0]),
  );
  const skin = document.createSkin();
  for (const [at, node] of nodes.entries()) {
    skin.addJoint(node);
    if (at > 0) nodes[at % JOINTS_PER_LIMB === 0 ? 0 : at - 1]!.addChild(node);
  }
  for (let clip = 0; clip < clips; clip++) {
    const animation = document.createAnimation(`clip${clip}`);
    const times = accessor("SCALAR", (key) => [key / KEYS_PER_SECOND]);
    for (const [joint, node] of nodes.entries()) {
      const swing = (key: number) => 0.3 * Math.sin(key / 5 + joint + clip);
      const outputs = [
        ["rotation", accessor("VEC4", (key) => [Math.sin(swing(key)), 0, 0, Math.cos(swing(key))])],
        ["translation", accessor("VEC3", (key) => [0, 0.1, swing(key) / 10])],
      ] as const;
      for (const [path, output] of outputs) {
        const sampler = document.createAnimationSampler().setInput(times).setOutput(output);
        const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
        animation.addSampler(sampler).addChannel(channel);
      }
    }
  }
  return new WebIO().writeBinary(document);
}

/** A graph that plays some clips: those with these names, or the first so many of such a model. */
export function graphPlaying(clips: number | readonly string[]) {
  const names = typeof clips === "number" ? Array.from({ length: clips }, (_, clip) => `clip${clip}`) : clips;
  const samples = names.map((clip, position) => ({ clip, position }));
  const nodes = {
    gait: { type: "sample-blendspace-1d", attributes: { clips: samples }, inputs: { lerp: 0.5 } },
    output: { type: "final-output", inputs: { pose: "gait.pose" } },
  };
  return { format: "animgraph", version: 1, root: { type: "blend-tree", nodes } };
}
