import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { setEntry } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { entryOf, isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { Flag, MoveRight, Play } from "lucide-react";
import { playStateInGame } from "../../io/live-link/live-link.ts";
import { offerTargets } from "../../panels/canvas/machine/transition-offers.ts";
import type { Command } from "../../state/page/commands.ts";
import { currentModel, currentPlayer, currentSelection, currentSource, edit } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";

const container = () => currentSelection().container;

function soleState(): NodeId | undefined {
  const { nodes } = currentSelection();
  return nodes.size === 1 && isMachine(currentModel().nodes.get(container())) ? [...nodes][0] : undefined;
}

function onSoleState(run: (state: NodeId) => void) {
  return {
    menu: ["Edit", 4],
    context: ["state"],
    enabled: () => soleState() !== undefined,
    run() {
      const state = soleState();
      if (state !== undefined) run(state);
    },
  } as const;
}

function playState(state: NodeId) {
  const refuse = (reason: string) =>
    notify({
      severity: "info",
      title: `${currentModel().nodes.get(state)?.name} cannot be played now`,
      lines: [reason],
    });
  if (currentSource().external?.isLive) return playStateInGame(nodePaths(currentModel()).get(state) ?? "", refuse);
  try {
    currentPlayer().crossFade(state);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    refuse("Its machine is not part of the running graph. Wire it to the output, and fix any errors in Problems.");
  }
}

export const machineCommands = {
  addTransition: {
    label: "Add Transition…",
    icon: MoveRight,
    keys: ["T"],
    ...onSoleState((state) => offerTargets(container(), state)),
  },
  addAnyStateTransition: {
    label: "Add Transition from Any State…",
    menu: ["Edit", 4],
    keys: ["Shift+T"],
    enabled: () => isMachine(currentModel().nodes.get(container())),
    run: () => offerTargets(container(), undefined),
  },
  setEntry: {
    label: "Set as Entry State",
    icon: Flag,
    ...onSoleState((state) => edit(setEntry(container(), state))),
    enabled: () => soleState() !== undefined && soleState() !== entryOf(currentModel(), container()),
  },
  playState: { label: "Play This State", icon: Play, keys: ["J"], ...onSoleState(playState) },
} satisfies Record<string, Command>;
