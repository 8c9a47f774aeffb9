import { readFileSync } from "node:fs";
import { MANNEQUIN } from "./fixtures.ts";

/** The lengths of a GLB's header and of a chunk's, together. */
const HEADERS = 20;

/** The mannequin's file with one more animation, which has a single key and so no length. */
export function mannequinWithStill(name: string): Buffer {
  const file = readFileSync(MANNEQUIN);
  const jsonEnd = HEADERS + file.readUInt32LE(12);
  const gltf = JSON.parse(file.toString("utf8", HEADERS, jsonEnd));
  const [{ samplers, channels }] = gltf.animations;
  const { input, output } = samplers[channels[0].sampler];
  const firstOf = (accessor: number, bounds = {}) =>
    gltf.accessors.push({ ...gltf.accessors[accessor], count: 1, ...bounds }) - 1;
  gltf.animations.push({
    name,
    samplers: [{ input: firstOf(input, { max: [0] }), output: firstOf(output) }],
    channels: [{ ...channels[0], sampler: 0 }],
  });

  const text = Buffer.from(JSON.stringify(gltf));
  const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
  const result = Buffer.concat([file.subarray(0, HEADERS), json, file.subarray(jsonEnd)]);
  result.writeUInt32LE(result.length, 8);
  result.writeUInt32LE(json.length, 12);
  return result;
}
