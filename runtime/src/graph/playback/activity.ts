import type { Request } from "./pose-link.ts";
import type { Step } from "../state/state.ts";

/** Something under way that the game has heard of, and must hear the end of. */
export interface Activity {
  readonly request: Request;
  /** Ends it, when its branch pauses or a state around it is left. It may be called when nothing is under way. */
  readonly stop: Step;
}
