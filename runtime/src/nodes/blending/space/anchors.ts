// A blend takes two rotations the short way. Round a triangle the three short ways may make a full turn, and then no
// mix that keeps to all three is continuous. This chooses, once for a whole space, the edges that go the long way.
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { dotProduct } from "../../../pose/curve.ts";
import { channelStarts, jointStart, LANES } from "../../../pose/layout.ts";
import { NO_ROTATION } from "../../../rig/math.ts";
import type { Quaternion } from "../../../rig/rig.ts";
import { WideJoints } from "../../shared/wide-joints.ts";
import type { Sample } from "./samples.ts";
import { edgesOf, type Triangle } from "./triangulate.ts";

/** Where clips are looked at. Steps of the golden ratio fall in with no rhythm of a clip's. */
const PHASES = Array.from({ length: 21 }, (_, index) => (index * 0.618_034) % 1);
/** In degrees, as all angles here. A joint that strays further from its mean in a clip may be spinning, and has no side. */
const WIDEST_SWING = 120;
/** Poses that go right round in steps no wider than this are meant to, like headings. None of those steps is reversed. */
const WIDEST_STEP_OF_RING = 95;
/** Few joints can turn to the far side of their rest pose, so an edge that does so counts as this much wider. */
const FAR_SIDE_PENALTY = 35;

/** A joint's mean rotation in a clip, and how far it strays from that. */
interface Swing {
  readonly mean: Quaternion;
  readonly reach: number;
}

type Edge = readonly [number, number];

/** Up to 360, since it tells a quaternion from its negative. */
const degreesOf = (dot: number) => (Math.acos(Math.max(-1, Math.min(1, dot))) * 360) / Math.PI;
const scaled = ([x, y, z, w]: Quaternion, by: number): Quaternion => [x * by, y * by, z * by, w * by];

function swingOf(rotations: Float32Array, rest: Quaternion): Swing {
  const dotAt = (at: number, q: readonly number[]) =>
    rotations[at]! * q[0]! + rotations[at + 1]! * q[1]! + rotations[at + 2]! * q[2]! + rotations[at + 3]! * q[3]!;
  const sum: [number, number, number, number] = [0, 0, 0, 0];
  for (let at = 0; at < rotations.length; at += 4) {
    const sign = dotAt(at, sum) < 0 ? -1 : 1;
    for (let part = 0; part < 4; part++) sum[part]! += sign * rotations[at + part]!;
  }
  // On the side of the rest pose. At half a turn the largest part decides, so that a file's own signs never do.
  const towardRest = dotProduct(sum, rest);
  const side = Math.abs(towardRest) > 1e-4 ? towardRest : Math.max(...sum) + Math.min(...sum);
  const mean = scaled(sum, (side < 0 ? -1 : 1) / Math.hypot(...sum));
  let least = 1;
  for (let at = 0; at < rotations.length; at += 4) least = Math.min(least, Math.abs(dotAt(at, mean)));
  return { mean, reach: degreesOf(least) };
}

/** By clip, then by joint. */
function measureSwings(node: NodeBuilder, samples: readonly Sample[]): Swing[][] {
  const { poses, rig } = node;
  const buffer = node.scratchPose();
  const seen = rig.joints.map(() => new Float32Array(4 * PHASES.length));
  return samples.map(({ player }) => {
    let next = 0;
    poses.survey(player, PHASES, buffer, () => {
      const { f32 } = poses.heap;
      for (let joint = 0; joint < seen.length; joint++) {
        const at = (buffer >> 2) + jointStart(joint) + channelStarts.rotation;
        for (let part = 0; part < 4; part++) seen[joint]![next + part] = f32[at + part * LANES]!;
      }
      next += 4;
    });
    return rig.joints.map(({ bind }, joint) => swingOf(seen[joint]!, player.delta ? NO_ROTATION : bind.r));
  });
}

/** Gives rotations the signs that take each edge the short way, in turn, unless the edges before it have ruled that out. */
function chooseSigns(rotations: readonly Quaternion[], edges: readonly Edge[]): Quaternion[] {
  const signed = [...rotations];
  const groups = rotations.map((_, index) => [index]);
  for (const [a, b] of edges) {
    if (groups[a] === groups[b]) continue;
    const [large, small] = groups[a]!.length < groups[b]!.length ? [groups[b]!, groups[a]!] : [groups[a]!, groups[b]!];
    const sign = dotProduct(signed[a]!, signed[b]!) < 0 ? -1 : 1;
    for (const member of small) {
      signed[member] = scaled(signed[member]!, sign);
      groups[member] = large;
      large.push(member);
    }
  }
  return signed;
}

/** One joint's anchors, or undefined if it does without. */
function anchorsOf(swings: readonly Swing[], edges: readonly Edge[]): Quaternion[] | undefined {
  const angleIn = (rotations: readonly Quaternion[], [a, b]: Edge) =>
    degreesOf(dotProduct(rotations[a]!, rotations[b]!));
  const mayPassHalfTurn = (rotations: readonly Quaternion[]) =>
    edges.some((edge) => angleIn(rotations, edge) + swings[edge[0]]!.reach + swings[edge[1]]!.reach >= 179);
  const means = swings.map(({ mean }) => mean);
  if (!mayPassHalfTurn(means) || swings.some(({ reach }) => reach > WIDEST_SWING)) return undefined;

  const width = (edge: Edge) => Math.min(angleIn(means, edge), 360 - angleIn(means, edge));
  const steps = edges.filter((edge) => width(edge) <= WIDEST_STEP_OF_RING);
  const stepped = chooseSigns(means, steps);
  if (steps.some((edge) => angleIn(stepped, edge) > 180)) return undefined;

  // Rounded, so that noise does not settle a tie.
  const cost = (edge: Edge) => Math.round(width(edge)) + (angleIn(means, edge) > 180 ? FAR_SIDE_PENALTY : 0);
  const anchors = chooseSigns(
    means,
    edges.toSorted((a, b) => cost(a) - cost(b)),
  );
  return mayPassHalfTurn(anchors) ? anchors : undefined;
}

/** The edges in the order of their middles, which the order of the clips cannot change. */
function edgesByPlace(samples: readonly Sample[], triangles: readonly Triangle[]): Edge[] {
  const middle = ([a, b]: Edge, axis: number) => samples[a]!.position[axis]! + samples[b]!.position[axis]!;
  return edgesOf(triangles)
    .map(({ ends }) => ends)
    .sort((a, b) => middle(a, 0) - middle(b, 0) || middle(a, 1) - middle(b, 1));
}

/** The joints of a space that the short way may not suit. Most spaces have none. */
export function findWideJoints(
  node: NodeBuilder,
  samples: readonly Sample[],
  triangles: readonly Triangle[],
): WideJoints | undefined {
  if (triangles.length === 0) return undefined;
  const edges = edgesByPlace(samples, triangles);
  const swings = measureSwings(node, samples);
  const wide = node.rig.joints.flatMap((_, joint) => {
    const anchors = anchorsOf(
      swings.map((ofClip) => ofClip[joint]!),
      edges,
    );
    return anchors ? [{ joint, anchors }] : [];
  });
  return wide.length > 0 ? new WideJoints(node.poses.heap, wide, samples.length) : undefined;
}
