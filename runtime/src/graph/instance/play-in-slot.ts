import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import type { PlayOptions, SlotControl } from "../node/definition.ts";
import { CHECKS_IDLE, type State } from "../state/state.ts";
import { checkSeconds } from "./options.ts";

/** Checks the whole call first, so that a bad one changes nothing. */
export function playInSlot(slot: SlotControl, state: State, path: string, clip: string, options: PlayOptions): void {
  const { fadeIn, fadeOut, speed = 1, mask } = options;
  const clipIndex = slot.clips.indexOf(String(clip).normalize());
  const maskIndex = mask === undefined ? -1 : slot.masks.indexOf(String(mask).normalize());
  if (clipIndex < 0) refuseName(`The Slot ${quote(path)} does not list the clip`, clip, slot.clips);
  if (mask !== undefined && maskIndex < 0) refuseName("The graph has no mask", mask, slot.masks);
  if (!(Number.isFinite(speed) && speed > 0))
    throw new RangeError(`The speed cannot be ${quote(speed)}. Pass a number above 0.`);
  checkSeconds(fadeIn);
  checkSeconds(fadeOut);
  checkSeconds(options.time, "The time cannot be");
  slot.play(state, clipIndex, maskIndex, options);
  state[CHECKS_IDLE] = 1;
}

declare module "../compile/rare-features.ts" {
  interface RareFeatures {
    readonly playInSlot: typeof playInSlot;
  }
}
