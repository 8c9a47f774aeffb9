import { zipSync } from "fflate";

/** One white pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC",
  "base64",
);

/** A .gltf of one bone that slides along X. Its keys are in `buffer`, or inside it if that is not given. */
export function slidingBone({ keys = [0, 1, 0, 0, 0, 2, 0, 0], buffer, ...rest } = {}) {
  const bin = Buffer.from(Float32Array.from(keys).buffer);
  const json = {
    asset: { version: "2.0" },
    nodes: [{ name: "bone" }],
    buffers: [{ byteLength: 32, uri: buffer ?? `data:application/octet-stream;base64,${bin.toString("base64")}` }],
    bufferViews: [{ buffer: 0, byteLength: 32 }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: "SCALAR", count: 2 },
      { bufferView: 0, byteOffset: 8, componentType: 5126, type: "VEC3", count: 2 },
    ],
    animations: [
      {
        name: "slide",
        channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
        samplers: [{ input: 0, output: 1 }],
      },
    ],
    ...rest,
  };
  return { json, gltf: Buffer.from(JSON.stringify(json)), bin };
}

/** A tiny zip whose directory says that each file unpacks to this many megabytes. */
export function zipClaiming(names, megabytes) {
  const zip = Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, new Uint8Array(8)])), { level: 0 }));
  const UNPACKED_SIZE_AT = 24;
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1)) {
    zip.writeUInt32LE(megabytes * 2 ** 20, at + UNPACKED_SIZE_AT);
  }
  return zip;
}
