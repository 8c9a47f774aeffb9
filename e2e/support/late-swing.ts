import { Document, NodeIO } from "@gltf-transform/core";

/**
 * A file whose animations nod the joint `head` from 0° to 60° and on to `lastAngle`, with keys at 1/24, 13/24 and
 * 25/24 s: a cycle as Blender exports it when its frames count from 1.
 */
export function lateSwing(names: readonly string[], lastAngle = 0): Promise<Uint8Array> {
  const model = new Document();
  const buffer = model.createBuffer();
  const keys = (type: "SCALAR" | "VEC4", values: number[]) =>
    model.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const head = model.createNode("head");
  model.createScene().addChild(head);
  const halves = [0, 60, lastAngle].map((degrees) => (degrees * Math.PI) / 360);
  const turns = halves.flatMap((half) => [Math.sin(half), 0, 0, Math.cos(half)]);
  const [times, values] = [keys("SCALAR", [1 / 24, 13 / 24, 25 / 24]), keys("VEC4", turns)];
  for (const name of names) {
    const sampler = model.createAnimationSampler().setInput(times).setOutput(values);
    const channel = model.createAnimationChannel().setTargetNode(head).setTargetPath("rotation").setSampler(sampler);
    model.createAnimation(name).addSampler(sampler).addChannel(channel);
  }
  return new NodeIO().writeBinary(model);
}
