// Checks what game code asks of Slot nodes, so that a bad call changes nothing.
import { quote } from "../../format/diagnostics.ts";
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import type { PlayOptions, SlotControl } from "../node/definition.ts";
import type { Registry } from "../compile/registry.ts";
import { CHECKS_IDLE, type State } from "../state/state.ts";
import { checkSeconds } from "./options.ts";

export function findSlotNode({ slotNodes }: Registry, path: string): SlotControl {
  return byName(slotNodes, path) ?? refuseName("The graph has no Slot node", path, slotNodes.keys());
}

export function playInSlot(registry: Registry, state: State, path: string, clip: string, options: PlayOptions): void {
  const slot = findSlotNode(registry, path);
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

export function stopSlot(registry: Registry, state: State, path: string, fadeOut: number | undefined): void {
  checkSeconds(fadeOut);
  findSlotNode(registry, path).stop(state, fadeOut);
  state[CHECKS_IDLE] = 1;
}
