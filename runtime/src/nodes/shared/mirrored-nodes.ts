import { walkWires } from "../../format/check/walk-wires.ts";
import { lastPreparedClip } from "../../graph/compile/prepare-clip.ts";
import { isAsked, type Request } from "../../graph/playback/pose-link.ts";
import type { Slot } from "../../graph/state/state.ts";
import type { World } from "../../graph/state/world.ts";

interface Mirror {
  readonly enabled: Slot;
  readonly request: Request;
  /** That of the node before it. */
  readonly weight: Slot;
}

function mirrorsAfter(world: World, path: string): Mirror[] {
  const probes = lastPreparedClip.get(world)?.registry.probes;
  const weight = probes?.get(path)?.pose?.weight;
  if (!probes || weight === undefined) return [];
  return [...probes.values()].flatMap(({ node, pose, inputs }) => {
    const enabled = node.type.type === "mirror-pose" ? inputs.get("enabled") : undefined;
    if (enabled === undefined || !pose) return [];
    const isAfter = walkWires([node]).some((before) => `${path}/`.startsWith(`${before.path}/`));
    return isAfter ? { enabled, request: pose, weight } : [];
  });
}

/** Makes a world's `isMirrored`. Of a pose that is shown both ways, the greater share counts. */
export function mirroredNodes(world: World): NonNullable<World["isMirrored"]> {
  // Filled in at the first use, when the whole graph has been compiled.
  const byPath = new Map<string, readonly Mirror[]>();
  return (state, path) => {
    if (!byPath.has(path)) byPath.set(path, mirrorsAfter(world, path));
    const mirrors = byPath.get(path)!;
    let isMirrored = false;
    for (let index = 0; index < mirrors.length; index++) {
      const { enabled, request, weight } = mirrors[index]!;
      if (state[enabled] !== 0 && isAsked(state, request) && 2 * state[request.weight] > state[weight])
        isMirrored = !isMirrored;
    }
    return isMirrored;
  };
}
