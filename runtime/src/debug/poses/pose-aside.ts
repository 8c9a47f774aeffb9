import type { Instance } from "../../graph/instance/instance.ts";
import type { State } from "../../graph/state/state.ts";

/** Does pose work on a copy of an instance's state, so that its springs and fades remember none of it. */
export function poseAside<Result>(instance: Instance, work: (state: State) => Result): Result {
  const state = instance.shown().slice() as Float64Array as State;
  const { space, registry } = instance.program;
  registry.world.ground = instance.ground;
  space.heldPose = space.heldMatrices = -1;
  return work(state);
}
