// The lists and objects that the reader walks. What is in them, such as indices and counts, is checked where it is used.
import type { GLTF } from "@gltf-transform/core";
import { isObject } from "../format/document.ts";
import { EXPORT_AGAIN, refuseModel } from "./container.ts";

/** A list of one shape, or an object's members, of which those that end in "?" may be missing. */
type Shape = "value" | "text" | readonly [Shape] | { readonly [member: string]: Shape };

const compression = { "mode?": "text", "filter?": "text" } as const;
const sparseRun = { bufferView: "value", "byteOffset?": "value" } as const;

const modelShape: Shape = {
  "extensionsRequired?": ["text"],
  "extensions?": {},
  "nodes?": [{ "children?": ["value"] }],
  "skins?": [{ joints: ["value"] }],
  "meshes?": [{ "name?": "value", primitives: [{ "targets?": [{}] }] }],
  "animations?": [
    {
      channels: [{ target: { "node?": "value" } }],
      samplers: [{ "input?": "value", "output?": "value", "interpolation?": "text" }],
    },
  ],
  "accessors?": [
    {
      "count?": "value",
      "byteOffset?": "value",
      "bufferView?": "value",
      "sparse?": { count: "value", indices: sparseRun, values: sparseRun },
    },
  ],
  "bufferViews?": [
    {
      "buffer?": "value",
      "byteLength?": "value",
      "byteStride?": "value",
      "extensions?": { "KHR_meshopt_compression?": compression, "EXT_meshopt_compression?": compression },
    },
  ],
  "buffers?": [{ "byteLength?": "value", "uri?": "text" }],
};

/** Says what is wrong, after the path to it from `value`. */
function misfit(value: unknown, shape: Shape): string | undefined {
  if (value === undefined) return " is missing";
  if (shape === "text") return typeof value === "string" ? undefined : " is not text";
  if (shape === "value") return value instanceof Object ? " is not a number or text" : undefined;
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return " is not a list";
    for (let at = 0; at < value.length; at++) {
      const fault = misfit(value[at], shape[0] as Shape);
      if (fault) return `/${at}${fault}`;
    }
    return undefined;
  }
  if (!isObject(value)) return " is not an object";
  for (const [member, inner] of Object.entries(shape)) {
    const key = member.replace("?", "");
    // Some exporters write null for a list or an object that they have none of.
    if (value[key] === null && typeof inner === "object") Reflect.deleteProperty(value, key);
    const fault = (value[key] !== undefined || key === member) && misfit(value[key], inner);
    if (fault) return `/${key}${fault}`;
  }
  return undefined;
}

export function checkShape(json: GLTF.IGLTF): void {
  const fault = misfit(json, modelShape);
  if (fault) refuseModel(`The model does not follow the glTF format: ${fault}. ${EXPORT_AGAIN}`);
}
