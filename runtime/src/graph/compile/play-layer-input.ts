import type { Behaviour } from "../node/definition.ts";
import { allocateRequest, ask, forwardRequest, makeLink, type PoseLink } from "../playback/pose-link.ts";
import { FOLLOW_UP, ZERO } from "../state/state.ts";
import type { Compilation } from "./compilation.ts";
import { completeSteps } from "./schedule.ts";

/** What the states inside see in place of the wire. Each Pass Through adds its weight to this request. */
export function sharedByStates({ layout }: Compilation, wire: PoseLink): PoseLink {
  return makeLink(allocateRequest(layout), wire, wire);
}

/** Asks the wire once for all the states, and with no weight if none shows it, so that its clock runs on. */
export function playingInput(behaviour: Behaviour, wire: PoseLink, shared: PoseLink): Behaviour {
  const { advance, collect } = completeSteps(behaviour);
  return {
    ...behaviour,
    advance(state) {
      ask(state, shared, shared, ZERO, false);
      advance(state);
      forwardRequest(state, wire, shared);
      state[wire.share] = state[shared.share];
    },
    collect(state) {
      collect(state);
      // A cut has entered a Pass Through after the input advanced. A further step gives the input its weight.
      if (state[wire.weight] === 0 && state[shared.weight] > 0) state[FOLLOW_UP] = 1;
      state[shared.weight] = state[wire.weight];
    },
  };
}
