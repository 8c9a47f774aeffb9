// Which part of the mesh each joint moves. Only the guesses about a body use it.
import type { GLTF } from "@gltf-transform/core";
import { byAxis, toParent } from "../rig/math.ts";
import type { JointBounds, Rig, Skin, Vector3 } from "../rig/rig.ts";
import { openAccessors } from "./accessors.ts";
import type { ModelData } from "./buffers.ts";
import { componentOf } from "./elements.ts";
import { rigidMeshes, skinnedMeshes } from "./meshes.ts";

/** More vertices of one primitive than this add nothing to the boxes, so the others are skipped evenly. */
const MOST_VERTICES = 20_000;
/** A joint with this share of a vertex's heaviest weight moves it too. */
const LEAST_SHARE = 0.6;

class Box {
  private count = 0;
  private readonly sum = [0, 0, 0];
  private readonly min = [Infinity, Infinity, Infinity];
  private readonly max = [-Infinity, -Infinity, -Infinity];

  add(point: Vector3): void {
    if (!point.every(Number.isFinite)) return;
    this.count++;
    for (const axis of [0, 1, 2] as const) {
      this.sum[axis]! += point[axis];
      this.min[axis] = Math.min(this.min[axis]!, point[axis]);
      this.max[axis] = Math.max(this.max[axis]!, point[axis]);
    }
  }

  get bounds(): JointBounds | undefined {
    if (this.count === 0) return undefined;
    const centre = byAxis((axis) => this.sum[axis]! / this.count);
    return { centre, min: byAxis((axis) => this.min[axis]!), max: byAxis((axis) => this.max[axis]!) };
  }
}

type Attributes = readonly [position: number, joints: number, weights: number];

function skinAttributes({ attributes }: GLTF.IMeshPrimitive): Attributes[] {
  const { POSITION, JOINTS_0, WEIGHTS_0 } = attributes;
  const isSkinned = POSITION !== undefined && JOINTS_0 !== undefined && WEIGHTS_0 !== undefined;
  return isSkinned ? [[POSITION, JOINTS_0, WEIGHTS_0]] : [];
}

function addSkinned(boxes: readonly Box[], skin: Skin, [positions, joints, weights]: readonly Float32Array[]): void {
  const [count, matrices] = [Math.min(positions!.length / 3, joints!.length / 4), skin.inverseBindMatrices];
  for (let vertex = 0; vertex < count; vertex += Math.ceil(count / MOST_VERTICES)) {
    const [x, y, z] = [positions![3 * vertex]!, positions![3 * vertex + 1]!, positions![3 * vertex + 2]!];
    const first = 4 * vertex;
    const heaviest = Math.max(weights![first]!, weights![first + 1]!, weights![first + 2]!, weights![first + 3]!);
    for (let slot = first; slot < first + 4; slot++) {
      if (!(weights![slot]! > LEAST_SHARE * heaviest)) continue;
      const at = 16 * joints![slot]!;
      const row = (axis: number) =>
        matrices[at + axis]! * x +
        matrices[at + 4 + axis]! * y +
        matrices[at + 8 + axis]! * z +
        matrices[at + 12 + axis]!;
      boxes[skin.joints[joints![slot]!] ?? -1]?.add(byAxis(row));
    }
  }
}

/** Opposite corners of a rigid mesh's boxes, which the file states even where the vertices are compressed. */
function cornersOf(json: GLTF.IGLTF, mesh: number): Vector3[] {
  return (json.meshes?.[mesh]?.primitives ?? []).flatMap(({ attributes }) => {
    const { min, max, normalized, componentType } = json.accessors?.[attributes.POSITION ?? -1] ?? {};
    const one = normalized && componentType ? componentOf(componentType).one : 1;
    return min && max ? [min, max].map((corner) => byAxis((axis) => corner[axis]! / one)) : [];
  });
}

async function measure(model: ModelData, rig: Rig): Promise<Rig["bounds"]> {
  const { json } = model;
  const primitives = [...skinnedMeshes(json, rig)].flatMap(([mesh, skin]) =>
    json.meshes![mesh]!.primitives.flatMap(skinAttributes).map((attributes) => ({ skin, attributes })),
  );
  // The primitives of a mesh often share all their vertices.
  const distinct = [...new Map(primitives.map((each) => [each.attributes.join(), each])).values()];
  const wanted = distinct.flatMap(({ attributes }) => attributes);
  if (wanted.some((accessor) => json.accessors![accessor]!.bufferView === undefined)) return undefined;
  // Without its skinned mesh, a file's props would pass for the whole body.
  if (rig.skins.length > 0 && distinct.length === 0) return undefined;

  const read = await openAccessors(model, wanted);
  const boxes = rig.joints.map(() => new Box());
  for (const { skin, attributes } of distinct) addSkinned(boxes, skin, attributes.map(read));
  for (const { joint, mesh, placed } of rigidMeshes(json, rig)) {
    for (const corner of cornersOf(json, mesh)) boxes[joint]!.add(toParent(placed, corner));
  }
  return rig.hasMesh ? boxes.map(({ bounds }) => bounds) : undefined;
}

/** Undefined where the vertices cannot be read: a damaged or missing mesh does not stop the file's clips from playing. */
export function readJointBounds(model: ModelData, rig: Rig): Promise<Rig["bounds"]> {
  return measure(model, rig).catch(() => undefined);
}
