import type { Instance } from "../graph/instance/instance.ts";
import type { Program } from "../graph/instance/program.ts";
import type { State } from "../graph/state/state.ts";
import type { GroundQuery } from "../graph/state/world.ts";
import type { Address } from "../pose/heap.ts";

/** A pose that nobody has needed yet. It keeps a copy of the state, since the instance may move on or be disposed. */
export class PostponedPose {
  private program: Program | undefined = undefined;
  private state = new Float64Array(0) as Float64Array as State;
  private ground: GroundQuery | undefined = undefined;

  keep(instance: Instance): void {
    const state = instance.shown();
    const { program } = instance;
    if (program !== this.program) {
      this.drop();
      program.allocations.retain();
      this.program = program;
    }
    if (this.state.length !== state.length) this.state = program.createState();
    this.state.set(state);
    this.ground = instance.ground;
  }

  /** Does the pose work. Call `drop` once the pose has been read. */
  pose(instance: Instance): Address {
    const [program, { state }] = [this.program!, this];
    // Springs and IK remember their poses, which only the instance itself can.
    if (!instance.isDisposed && instance.program === program && isSame(instance.shown(), state)) return instance.pose();
    program.space.heldPose = program.space.heldMatrices = -1;
    program.registry.world.ground = this.ground;
    return program.pose(state);
  }

  drop(): void {
    this.program?.allocations.release();
    this.program = this.ground = undefined;
  }
}

function isSame(a: Float64Array, b: Float64Array): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
