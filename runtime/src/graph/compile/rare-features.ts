import type { TrackEdits } from "../../rig/clips/bake-clip.ts";
import type { LimbFinders } from "../../rig/limbs/limb-finders.ts";
import type { JointTimes } from "../blending/joint-times.ts";
import type { Reflector } from "../poses/reflector.ts";
import type { acceptEmptyStates } from "./empty-states.ts";
import type { playingInput, sharedByStates } from "./play-layer-input.ts";
import type { PoseValues } from "./pose-values.ts";

/** The code that many graphs do without. A folder above this one adds its own pieces with `declare module`. */
export interface RareFeatures extends TrackEdits, LimbFinders {
  readonly acceptEmptyStates: typeof acceptEmptyStates;
  readonly JointTimes: typeof JointTimes;
  readonly playingInput: typeof playingInput;
  readonly PoseValues: typeof PoseValues;
  readonly Reflector: typeof Reflector;
  readonly sharedByStates: typeof sharedByStates;
}
