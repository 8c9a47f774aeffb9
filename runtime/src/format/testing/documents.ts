import fc from "fast-check";
import { readGltf } from "../../gltf/index.ts";
import { ModelFile, turn } from "../../gltf/testing/model-file.ts";

const stride = (metres) => [
  { path: "translation", times: [0, 1], values: [0, 1, 0, 0, 1, metres] },
  { node: 1, path: "rotation", times: [0, 1], values: [...turn(0), ...turn(20 * metres)] },
];
export const rig = await readGltf(
  new ModelFile([{ name: "hips", children: [1] }, { name: "spine" }])
    .clip("Walk_Loop", stride(1))
    .clip("Run", stride(3))
    .glb(),
);

/** A valid document that uses most of the format, with no default spelled out. */
export function goodDocument() {
  return {
    format: "animgraph",
    version: 1,
    scale: 2,
    facing: "-z",
    parameters: { speed: { type: "float", default: 1, max: 4 }, go: { type: "trigger" }, aim: { type: "vector2" } },
    clips: {
      walk: { animation: "Walk_Loop", events: [{ name: "step", time: 0.3, end: 0.4 }] },
      lean: { animation: 1, additive: { clip: "walk", time: 0.5 } },
    },
    masks: { upper: { spine: 0.5 } },
    rootMotion: { joint: "hips" },
    root: {
      type: "blend-tree",
      nodes: {
        params: { type: "parameters" },
        gait: {
          type: "sample-blendspace-1d",
          attributes: {
            clips: [
              { clip: "walk", position: 1 },
              { clip: "Run", position: 4, speed: 1.1 },
            ],
          },
          inputs: { lerp: "params.speed", start: ["params.go"] },
        },
        lean: { type: "motion", attributes: { clips: [{ clip: "lean" }], playSpeed: 2 } },
        layer: {
          type: "blend-two-additive",
          attributes: { mask: "upper", extractionMode: "source" },
          inputs: { pose1: "gait.pose", pose2: "lean.pose", weight: 0.5 },
        },
        output: { type: "final-output", inputs: { pose: "layer.pose" } },
      },
    },
    layout: { gait: [10, 20] },
  };
}

/** Sets a value at a path, or removes it when given undefined. Any key is an ordinary one. */
export function setAt(document, path, value) {
  const parent = path.slice(0, -1).reduce((part, key) => part[key], document);
  const key = path.at(-1);
  if (value !== undefined)
    Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  else if (Array.isArray(parent)) parent.splice(key, 1);
  else delete parent[key];
  return document;
}

export const edited = (path, value) => setAt(goodDocument(), path, value);

function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [[key], ...pathsIn(item).map((path) => [key, ...path])]);
}

const awkwardKeys = ["__proto__", "constructor", "toString", "12", "", "a.b", "nodes", "disabled", "default", "mask"];
const awkwardNumbers = [0, -1, 1e-320, 1e39, 1e308, -1e308, Infinity];
const misplacedNames = ["layer.pose", "gait.onFinished", "params.aim", "motion", "blend-tree", "smoothing", "bind"];
const otherShapes = [undefined, null, true, false, [], {}, [[]], [1, 2], { toString: 1 }];
const awkwardValues = [...otherShapes, ...awkwardNumbers, ...awkwardKeys, ...misplacedNames, "lean"];

/** The good document after a few random edits: values replaced, removed or copied, and keys added. */
export const mutatedDocuments = fc
  .array(
    fc.record({
      place: fc.noBias(fc.nat()),
      value: fc.constantFrom(...awkwardValues),
      key: fc.constantFrom(...awkwardKeys),
      kind: fc.constantFrom("replace", "replace", "add", "copy"),
    }),
    { minLength: 1, maxLength: 4 },
  )
  .map((edits) => {
    const document = goodDocument();
    const valueAt = (path) => path.reduce((part, key) => part[key], document);
    for (const { place, value, key, kind } of edits) {
      const paths = pathsIn(document);
      const path = paths[place % paths.length];
      const parent = path.slice(0, -1);
      const target = kind === "add" && !Array.isArray(valueAt(parent)) ? [...parent, key] : path;
      setAt(document, target, structuredClone(kind === "copy" ? valueAt(paths[(place >> 8) % paths.length]) : value));
    }
    return document;
  });
