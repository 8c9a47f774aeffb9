import type { CheckedNode } from "../../format/checked.ts";
import type { TransitionSettings } from "../../format/fields/transition-fields.ts";
import { type Curve, JointTimes } from "../blending/joint-times.ts";
import type { Slot, State, Step } from "../state/state.ts";
import type { Actions, MachineState } from "./machine-state.ts";
import type { MotionHandle, NodeDefinition } from "../node/definition.ts";
import type { PoseLink } from "../playback/pose-link.ts";
import type { ParameterType } from "../../format/ports.ts";

/** What a condition can know of a node. */
export interface BuiltNode {
  readonly node: CheckedNode<NodeDefinition>;
  readonly pose: PoseLink | undefined;
  readonly motion: MotionHandle | undefined;
}

export interface Condition {
  /**
   * Called once per step while its transition could start, so it may also count time. `isFadingIn` tells that the
   * transition's source was not yet the current state during this step.
   */
  readonly holds: (state: State, isFadingIn: boolean) => boolean;
  /** Ends the next step where a clock makes it hold. See `substeps.ts`. */
  readonly foresee?: ((state: State, isFadingIn: boolean) => void) | undefined;
  /** The trigger that it waits for, which its transition consumes. */
  readonly trigger?: { readonly slot: Slot; readonly isHeld: boolean } | undefined;
  /** For a debugger: where the numbers that it tests are, their parameter's type, or the node that it watches. */
  readonly slots?: readonly (Slot | undefined)[];
  readonly type?: ParameterType;
  readonly node?: () => BuiltNode | undefined;
}

export interface Transition {
  /** Its place among the machine's compiled transitions, and in the document's list, which is -1 for a `crossFade`. */
  readonly index: number;
  readonly listed: number;
  readonly settings: TransitionSettings;
  /** Undefined for one from any state. */
  readonly from: MachineState | undefined;
  readonly to: MachineState;
  /** By state index, whether one from any state may leave it. Undefined allows all. */
  readonly allowedFrom: ReadonlySet<number> | undefined;
  /** Whether it may start during a fade that does not lead into its own source. */
  readonly interrupts: boolean;
  /** Whether those may start during it, and whether its target's own may. */
  readonly yieldsToOthers: boolean;
  readonly yieldsToTarget: boolean;
  readonly duration: Slot;
  readonly exitTime: number | undefined;
  /** The same, in a slot. */
  readonly exitShare: Slot | undefined;
  readonly curve: Curve;
  /** The progress at which its two sides weigh the same. */
  readonly halfway: number;
  readonly jointTimes: JointTimes | undefined;
  readonly conditions: readonly Condition[];
  readonly triggers: readonly NonNullable<Condition["trigger"]>[];
  /** The names of those that its conditions test. */
  readonly parameters: readonly string[];
  /** 1 while it has been ready ever since the newest fade began. */
  readonly wasReady: Slot;
  /** Whether all that it waits for is the end of a clip, so that it cancels nothing. */
  readonly playsOut: boolean;
  readonly resetConditions: Step;
  readonly actions: Actions;
}
