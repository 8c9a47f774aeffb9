// Spreads points evenly over a character's meshes. Vertices would not do: a face has thousands, and a shin may have eight.
import type { GLTF } from "@gltf-transform/core";
import { byAxis, cross, minus, toParent } from "../rig/math.ts";
import { restPose, toModelSpace } from "../rig/pose.ts";
import type { Rig, Skin, SurfacePatch, Transform, Vector3 } from "../rig/rig.ts";
import { openAccessors } from "./accessors.ts";
import type { ModelData } from "./buffers.ts";
import { type RigidMesh, rigidMeshes, skinnedMeshes } from "./meshes.ts";

const POINTS = 6000;
/** Of more triangles than this, an even share stands for all. */
const MOST_TRIANGLES = 20_000;
/** Steps of a sequence that fills a square evenly: the inverse of the plastic number, and its square. */
const STEPS = [0.754877666, 0.569840291] as const;
const MODES = { triangles: 4, strip: 5, fan: 6 };

type Read = (accessor: number) => Float32Array;
type Corners = readonly [number, number, number];

/** How the vertices of a primitive follow the joints. */
interface Attachment {
  /** The joint that moves a point between three vertices most. */
  jointAt(corners: Corners, shares: Vector3): number;
  /** From the mesh's space into that joint's. */
  toJoint(joint: number, point: Vector3): Vector3;
  readonly rigid?: RigidMesh;
}

interface Triangle {
  readonly attachment: Attachment;
  readonly positions: Float32Array;
  readonly corners: Corners;
  /** At rest, with that of the skipped triangles that it stands for. */
  readonly area: number;
}

function hanging(rigid: RigidMesh): Attachment {
  return { rigid, jointAt: () => rigid.joint, toJoint: (_, point) => toParent(rigid.placed, point) };
}

function skinned(skin: Skin, slots: Float32Array, weights: Float32Array): Attachment {
  const [matrices, starts] = [skin.inverseBindMatrices, new Map(skin.joints.map((joint, at) => [joint, 16 * at]))];
  return {
    jointAt(corners, shares) {
      const sums = new Map<number, number>();
      let [heaviest, most] = [-1, 0];
      for (let corner = 0; corner < 3; corner++) {
        for (let at = 4 * corners[corner]!; at < 4 * corners[corner]! + 4; at++) {
          const sum = (sums.get(slots[at]!) ?? 0) + shares[corner]! * weights[at]!;
          sums.set(slots[at]!, sum);
          if (sum > most) [heaviest, most] = [slots[at]!, sum];
        }
      }
      return skin.joints[heaviest] ?? -1;
    },
    toJoint(joint, [x, y, z]) {
      const start = starts.get(joint)!;
      const row = (at: number) =>
        matrices[at]! * x + matrices[at + 4]! * y + matrices[at + 8]! * z + matrices[at + 12]!;
      return byAxis((axis) => row(start + axis));
    },
  };
}

function triangleCount({ accessors }: GLTF.IGLTF, { attributes, indices, mode }: GLTF.IMeshPrimitive): number {
  const { count } = accessors![indices ?? attributes.POSITION!]!;
  if (mode === MODES.strip || mode === MODES.fan) return Math.max(0, count - 2);
  return (mode ?? MODES.triangles) === MODES.triangles ? Math.floor(count / 3) : 0;
}

function cornersOf({ indices, mode }: GLTF.IMeshPrimitive, read: Read, triangle: number): Corners {
  const first = mode === MODES.strip || mode === MODES.fan ? triangle : 3 * triangle;
  const places: Corners = [mode === MODES.fan ? 0 : first, first + 1, first + 2];
  return indices === undefined ? places : byAxis((corner) => read(indices)[places[corner]]!);
}

function vertexOf(positions: Float32Array, vertex: number): Vector3 {
  return [positions[3 * vertex]!, positions[3 * vertex + 1]!, positions[3 * vertex + 2]!];
}

function areaOf({ attachment, positions, corners }: Omit<Triangle, "area">, rest: readonly Transform[]): number {
  const joint = attachment.jointAt(corners, [1, 1, 1]);
  if (joint < 0) return 0;
  const [a, b, c] = corners.map((vertex) =>
    toParent(rest[joint]!, attachment.toJoint(joint, vertexOf(positions, vertex))),
  );
  const area = Math.hypot(...cross(minus(b!, a!), minus(c!, a!))) / 2;
  return Number.isFinite(area) ? area : 0;
}

async function readTriangles(model: ModelData, rig: Rig): Promise<Triangle[]> {
  const { json } = model;
  const owners = [
    ...[...skinnedMeshes(json, rig)].map(([mesh, skin]) => ({ mesh, skin, rigid: undefined })),
    ...rigidMeshes(json, rig).map((rigid) => ({ mesh: rigid.mesh, skin: undefined, rigid })),
  ];
  const primitives = owners.flatMap(({ mesh, skin, rigid }) =>
    json.meshes![mesh]!.primitives.flatMap((primitive) => {
      const { POSITION = -1, JOINTS_0 = -1, WEIGHTS_0 = -1 } = primitive.attributes;
      const { indices = POSITION } = primitive;
      const accessors = skin ? [POSITION, indices, JOINTS_0, WEIGHTS_0] : [POSITION, indices];
      const isReadable = accessors.every((accessor) => json.accessors![accessor]?.bufferView !== undefined);
      return isReadable ? { primitive, skin, rigid, accessors, count: triangleCount(json, primitive) } : [];
    }),
  );
  const read = await openAccessors(model, [...new Set(primitives.flatMap(({ accessors }) => accessors))]);
  const stride = Math.max(1, primitives.reduce((sum, { count }) => sum + count, 0) / MOST_TRIANGLES);
  const rest = toModelSpace(rig, restPose(rig));
  return primitives.flatMap(({ primitive, skin, rigid, accessors: [position, , joints, weights], count }) => {
    const attachment = rigid ? hanging(rigid) : skinned(skin!, read(joints!), read(weights!));
    const length = Math.ceil(count / stride);
    return Array.from({ length }, (_, index) => {
      // An even step could fall in with the mesh's rows, and meet only one side of a limb.
      const triangle = Math.floor(((index + ((index * STEPS[0]) % 1)) * count) / length);
      const found = { attachment, positions: read(position!), corners: cornersOf(primitive, read, triangle) };
      return { ...found, area: (areaOf(found, rest) * count) / length };
    });
  });
}

function scatter(triangles: readonly Triangle[]): SurfacePatch[] {
  const areaPerPoint = triangles.reduce((sum, { area }) => sum + area, 0) / POINTS;
  const patches = new Map<RigidMesh | number, { joint: number; isRigid: boolean; points: number[] }>();
  let [covered, count] = [0, 0];
  for (const { attachment, positions, corners, area } of triangles) {
    const [a, b, c] = corners.map((vertex) => vertexOf(positions, vertex));
    for (covered += area; (count + 0.5) * areaPerPoint < covered; count++) {
      const [u, v] = [(count * STEPS[0]) % 1, (count * STEPS[1]) % 1];
      const shares: Vector3 = u + v > 1 ? [1 - u, 1 - v, u + v - 1] : [u, v, 1 - u - v];
      const joint = attachment.jointAt(corners, shares);
      if (joint < 0) continue;
      const point = byAxis((axis) => shares[0] * a![axis] + shares[1] * b![axis] + shares[2] * c![axis]);
      const key = attachment.rigid ?? joint;
      const patch = patches.get(key) ?? { joint, isRigid: key !== joint, points: [] };
      patches.set(key, patch);
      patch.points.push(...attachment.toJoint(joint, point));
    }
  }
  return [...patches.values()].map((patch) => ({ ...patch, points: Float32Array.from(patch.points) }));
}

/** Undefined where the triangles cannot be read, which does not stop the file's clips from playing. */
export function readSurface(model: ModelData, rig: Rig): Promise<Rig["surface"]> {
  return readTriangles(model, rig).then(scatter, () => undefined);
}
