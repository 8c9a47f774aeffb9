import { Document, NodeIO } from "@gltf-transform/core";

/** A .glb with one joint, which its clip "Slide" moves along X at a steady speed for ten seconds. */
export function slidingModel(speed) {
  const document = new Document();
  const buffer = document.createBuffer();
  const keys = (type, ...values) =>
    document.createAccessor().setType(type).setArray(Float32Array.from(values)).setBuffer(buffer);
  const sampler = document.createAnimationSampler().setInput(keys("SCALAR", 0, 10));
  sampler.setOutput(keys("VEC3", 0, 0, 0, 10 * speed, 0, 0));
  const channel = document.createAnimationChannel().setTargetNode(document.createNode("hips"));
  channel.setTargetPath("translation").setSampler(sampler);
  document.createAnimation("Slide").addSampler(sampler).addChannel(channel);
  return new NodeIO().writeBinary(document);
}
