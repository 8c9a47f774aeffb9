// Checks what game code asks of Slot nodes, so that a bad call changes nothing.
import { refuseName } from "../../format/nearest-name.ts";
import { byName } from "../../format/spelling.ts";
import type { SlotControl } from "../node/definition.ts";
import type { Registry } from "../compile/registry.ts";
import { CHECKS_IDLE, type State } from "../state/state.ts";
import { checkSeconds } from "./options.ts";

export function findSlotNode({ slotNodes }: Registry, path: string): SlotControl {
  return byName(slotNodes, path) ?? refuseName("The graph has no Slot node", path, slotNodes.keys());
}

export function stopSlot(registry: Registry, state: State, path: string, fadeOut: number | undefined): void {
  checkSeconds(fadeOut);
  findSlotNode(registry, path).stop(state, fadeOut);
  state[CHECKS_IDLE] = 1;
}
