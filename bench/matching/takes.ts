import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { GraphDocument, NodeData, Rig } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";

export interface Takes {
  readonly document: GraphDocument;
  readonly rig: Rig;
  readonly files: Record<string, Rig>;
}

/** The node's name in `document`. */
export const NODE = "matching";

/**
 * A graph's first Motion Matching node alone, steered by the parameter `velocity`. It has so many copies of each take,
 * and each copy's file is read afresh, so that they share no work.
 */
export async function readTakes(path: string, copies: number): Promise<Takes> {
  const given = JSON.parse(await readFile(path, "utf8")) as GraphDocument;
  const read = async (file = "") => readGltf(await readFile(resolve(dirname(path), file)));
  const found = Object.values(given.root.nodes ?? {}).find(({ type }) => type === "motion-matching");
  if (!found) throw new Error(`${path} has no Motion Matching node at its top level.`);
  const ids = (found.attributes as { clips: { clip: string }[] }).clips.map(({ clip }) => clip);
  const files: Record<string, Rig> = {};
  const clips = [];
  for (let copy = 0; copy < copies; copy++) {
    for (const id of ids) {
      const clip = given.clips?.[id];
      const file = `${copy}/${clip?.file ?? given.character}`;
      files[file] ??= await read(clip?.file ?? given.character);
      clips.push([`${id} ${copy}`, { animation: id, ...clip, file }] as const);
    }
  }
  const attributes = { ...found.attributes, clips: clips.map(([clip]) => ({ clip })) };
  const nodes: Record<string, NodeData> = {
    [NODE]: { type: found.type, attributes, inputs: { velocity: { parameter: "velocity" } } },
    out: { type: "final-output", inputs: { pose: `${NODE}.pose` } },
  };
  const parameters = { velocity: { type: "vector3" } } as const;
  const document = { ...given, parameters, clips: Object.fromEntries(clips), root: { type: "blend-tree", nodes } };
  return { document, rig: await read(given.character), files };
}

/** Starts, turns, reversals and stops, each held for a second and a half. */
export const sticks = Array.from({ length: 28 }, (_, hold) => {
  const speed = [1.3, 3, 0, 2, 1, 3.5, 1.5][hold % 7]!;
  return Float64Array.of(speed * Math.sin(2.4 * hold), 0, speed * Math.cos(2.4 * hold));
});
export const HOLD_FRAMES = 90;
