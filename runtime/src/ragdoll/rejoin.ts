// In a hard landing an engine keeps each body out of the ground, but lets the joints part and pass their limits for a few
// steps. A pose keeps its bone lengths, so it would show those gaps as limbs in the ground.
import { Real } from "../nodes/controllers/kit/geometry.ts";
import { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { Limb } from "./limb.ts";

const joined: Rigid[] = [];
const engineLowest = /* @__PURE__ */ new Real();
const joinedLowest = /* @__PURE__ */ new Real();

/**
 * Reads the bodies after a step. It gives them with their joints closed and within their limits, and raised until they
 * reach no lower than the engine's do. The result is reused, and may be longer than the limbs.
 */
export function readRejoined(limbs: readonly Limb<unknown>[]): readonly Rigid[] {
  const isLoose = limbs[0]!.isSimulated;
  engineLowest.value = joinedLowest.value = Infinity;
  for (let body = 0; body < limbs.length; body++) {
    const limb = limbs[body]!;
    const pose = limb.read((joined[body] ??= new Rigid()));
    if (!limb.isSimulated) continue;
    if (isLoose) limb.lowerTo(engineLowest, pose);
    if (limb.parent >= 0) limb.hangFrom(joined[limb.parent]!, pose);
    if (isLoose) limb.lowerTo(joinedLowest, pose);
  }
  const lift = engineLowest.value - joinedLowest.value;
  if (lift > 0) for (let body = 0; body < limbs.length; body++) joined[body]!.position.y += lift;
  return joined;
}
