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
type Check = (value: unknown) => string | undefined;

/** Reads a shape once, since a file of many clips has a hundred thousand objects to check. */
function checkOf(shape: Shape): Check {
  if (shape === "text") return (value) => (typeof value === "string" ? undefined : " is not text");
  if (shape === "value") return (value) => (value instanceof Object ? " is not a number or text" : undefined);
  return Array.isArray(shape) ? listCheck(checkOf(shape[0] as Shape)) : objectCheck(Object.entries(shape));
}

function listCheck(checkItem: Check): Check {
  return (value) => {
    if (!Array.isArray(value)) return " is not a list";
    for (let at = 0; at < value.length; at++) {
      const fault = checkItem(value[at]);
      if (fault) return `/${at}${fault}`;
    }
    return undefined;
  };
}

function objectCheck(shapes: readonly [member: string, Shape][]): Check {
  const members = shapes.map(([member, shape]) => ({
    key: member.replace("?", ""),
    isNeeded: !member.endsWith("?"),
    isContainer: typeof shape === "object",
    check: checkOf(shape),
  }));
  return (value) => {
    if (!isObject(value)) return " is not an object";
    for (const { key, isNeeded, isContainer, check } of members) {
      // Some exporters write null for a list or an object that they have none of.
      if (isContainer && value[key] === null) Reflect.deleteProperty(value, key);
      const fault = value[key] === undefined ? isNeeded && " is missing" : check(value[key]);
      if (fault) return `/${key}${fault}`;
    }
    return undefined;
  };
}

export function checkShape(json: GLTF.IGLTF): void {
  const fault = checkOf(modelShape)(json);
  if (fault) refuseModel(`The model does not follow the glTF format: ${fault}. ${EXPORT_AGAIN}`);
}
