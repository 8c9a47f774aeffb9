import { replacementsIn } from "../clip-sets.ts";
import { asObject, getKey } from "../json.ts";
import { transitionList, transitionNames } from "../machine/transition-lists.ts";
import { isMachine } from "../machine/transitions.ts";
import { childrenOf, type GraphNode, type Model } from "../model.ts";
import { typeOf } from "../nodes/node-data.ts";
import { nodeAtPath } from "./node-references.ts";
import { nodeUses, type Use, usesIn } from "./uses.ts";

/** A use of something that was removed. */
export interface BrokenUse extends Use {
  /** Whether the removal took the use away too. Otherwise it still names what is gone. */
  readonly isCut: boolean;
}

function brokenByName(before: Model, after: Model, kind: "parameter" | "clip"): BrokenUse[] {
  const has = ({ settings }: Model, name: string) => Object.hasOwn(asObject(settings[`${kind}s`]), name);
  const matters = ({ by }: Use) => {
    if ("clip" in by) return has(after, by.clip);
    if ("clipSet" in by) return !replacementsIn(after.settings, by.clipSet).has(by.replaced);
    const node = after.nodes.get(by.node);
    // A Parameters node only shows a parameter. Its wires are uses of their own.
    return node !== undefined && typeOf(node) !== "parameters";
  };
  return usesIn(before, kind)
    .filter((use) => has(before, use.name) && !has(after, use.name) && matters(use))
    .map((use) => ({ ...use, isCut: use.input !== undefined || "clipSet" in use.by }));
}

function brokenInMachine(before: Model, after: Model, machine: GraphNode): BrokenUse[] {
  const left = after.nodes.get(machine.id);
  if (!left) return [];
  const transitions = transitionList(machine.data);
  const goneStates = new Set<unknown>(
    childrenOf(before, machine.id).flatMap(({ id, name }) => (after.nodes.has(id) ? [] : name)),
  );
  const leftNames = new Set(transitionNames(transitionList(left.data)));
  const goneTransitions = new Set(transitionNames(transitions).filter((name) => !leftNames.has(name)));
  const lostItsNode = ({ name }: Use) => nodeAtPath(before, machine.id, name) && !nodeAtPath(after, machine.id, name);
  const keptItsStates = ({ by }: Use) => {
    const transition = "node" in by && by.transition !== undefined ? transitions[by.transition] : undefined;
    return !["from", "to"].some((end) => goneStates.has(getKey(transition, end)));
  };
  const cut = [
    ...nodeUses(machine, "state").filter(({ name }) => goneStates.has(name)),
    ...nodeUses(machine, "transition").filter(({ name }) => goneTransitions.has(name)),
  ];
  return [
    ...cut.map((use) => ({ ...use, isCut: true })),
    ...nodeUses(machine, "node")
      .filter(lostItsNode)
      .map((use) => ({ ...use, isCut: false })),
  ].filter(keptItsStates);
}

/**
 * What a removal did elsewhere in the graph, by places in `before`. A removed node's own wires and transitions are left
 * out, since the user sees them go.
 */
export function brokenUses(before: Model, after: Model): BrokenUse[] {
  return [
    ...brokenByName(before, after, "parameter"),
    ...brokenByName(before, after, "clip"),
    ...[...before.nodes.values()].filter(isMachine).flatMap((machine) => brokenInMachine(before, after, machine)),
  ];
}
