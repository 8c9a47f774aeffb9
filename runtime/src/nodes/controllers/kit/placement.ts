import { PLACEMENT, type Slot, type State } from "../../../graph/state/state.ts";
import { PLACED_ROTATION, PLACED_SCALE } from "../../../graph/state/world.ts";
import { Frame } from "./frame.ts";

/** Fills a frame in from the slots of a placement, and changes none of them. */
export function readPlacement({ position, rotation, scale }: Frame, state: State, from: Slot): void {
  position.load(state, from);
  rotation.load(state, from + PLACED_ROTATION).normalize();
  scale.x = scale.y = scale.z = state[from + PLACED_SCALE]!;
}

/** For guides. The game may have moved the character since the update. */
export function presentPlacement(state: State): Frame {
  const character = new Frame();
  readPlacement(character, state, PLACEMENT);
  return character;
}
