import type { Instance } from "@animgraph/runtime";
import type { RagdollRun } from "./ragdoll-run.ts";
import type { RootMover } from "./root-mover.ts";

interface Playing {
  readonly instance: Instance;
  readonly mover: RootMover;
  readonly ragdoll: RagdollRun;
}

/** One frame, in a game's order: update, place, simulate and pose. */
export function advanceCharacter({ instance, mover, ragdoll }: Playing, dt: number): void {
  instance.update(dt);
  mover.follow(instance, dt);
  ragdoll.step(instance, mover, dt);
  // Springs and IK remember their poses, so one that nobody draws must still be made.
  instance.localPose();
}
