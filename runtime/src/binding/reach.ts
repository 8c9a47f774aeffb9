// What is true of every pose that a graph can give, so that a character out of sight need not be posed.
import type { Program } from "../graph/instance/program.ts";

/** For each joint, in the rig's order. */
export interface JointLimits {
  readonly lengths: readonly number[];
  readonly scales: readonly number[];
  readonly moves: readonly boolean[];
}

const known = /* @__PURE__ */ new WeakMap<Program, JointLimits>();

/** What its clips allow. A node that `movesJointsFreely` goes past that. */
export function limitsOf(program: Program): JointLimits {
  const { clipExtents } = program.registry;
  if (known.has(program)) return known.get(program)!;
  const { joints } = program.space.rig;
  const [layers, full] = [true, false].map((kind) => [...clipExtents].filter((clip) => clip.isAdditive === kind));
  const limits = {
    lengths: joints.map(({ bind }, joint) => {
      const longest = full!.reduce((most, { lengths }) => Math.max(most, lengths[joint]!), Math.hypot(...bind.t));
      return layers!.reduce((sum, { lengths }) => sum + lengths[joint]!, longest);
    }),
    scales: joints.map(({ bind }, joint) => {
      const largest = full!.reduce(
        (most, { scales }) => Math.max(most, scales[joint]!),
        Math.max(...bind.s.map(Math.abs)),
      );
      return layers!.reduce((product, { scales }) => product * Math.max(1, scales[joint]!), largest);
    }),
    moves: joints.map((_, joint) => [...clipExtents].some(({ moves }) => moves[joint])),
  };
  known.set(program, limits);
  return limits;
}

/**
 * How far from the origin a skin can ever be drawn: its longest chain of joints, laid straight.
 *
 * @param parents -1 for a joint that hangs from the origin.
 * @param radii By joint, how far its vertices lie from it.
 */
export function reachOf(
  { lengths, scales }: JointLimits,
  parents: readonly number[],
  radii: ReadonlyMap<number, number>,
) {
  const [distances, sizes]: [number[], number[]] = [[], []];
  for (const [joint, parent] of parents.entries()) {
    distances.push((distances[parent] ?? 0) + (sizes[parent] ?? 1) * lengths[joint]!);
    sizes.push((sizes[parent] ?? 1) * scales[joint]!);
  }
  return Math.max(0, ...[...radii].map(([joint, radius]) => distances[joint]! + sizes[joint]! * radius));
}
