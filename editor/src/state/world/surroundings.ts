import { groundOf } from "@animgraph/pipeline/document/layout/ground.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { hasGoals } from "@animgraph/pipeline/document/nodes/goals.ts";
import { typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { isSteered } from "@animgraph/pipeline/document/layout/steering.ts";
import type { Surroundings } from "./root-mover.ts";
import { terrains } from "./terrain.ts";

/**
 * In place, IK goals move with the character, or it would soon leave them out of sight. On a climb they cannot, for
 * Footplant IK has to see the ground stand still. Nor can a Motion Warp's target, or the character would never reach it.
 * A steered character needs a world that does not turn with it.
 */
export function surroundingsOf(model: Model, movesWithRootMotion: boolean): Surroundings {
  const terrain = terrains[groundOf(model)];
  const warps = [...model.nodes.values()].some((node) => typeOf(node) === "motion-warp");
  const steered = isSteered(model);
  const mayCarry = terrain === terrains.flat && !movesWithRootMotion && !warps && !steered;
  return { terrain, carriesWorld: mayCarry && hasGoals(model), isSteered: steered };
}
