import { anyStateId } from "@animgraph/pipeline/document/any-state.ts";
import { indexForTransition } from "@animgraph/pipeline/document/edits/machine/place-transition.ts";
import { addTransition } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { transitionKey } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, type NodeId, type Point } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, typeNameOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { addableDefinitions } from "../../../state/node-types.ts";
import { selectWire } from "../../../state/select.ts";
import { currentModel, edit } from "../../../state/workspace.ts";
import { menuHome, type Offer, openMenu } from "../building/menu-store.ts";
import { offerOf } from "../building/offers.ts";
import { placeAnd } from "../building/place.ts";

/** The state that a card stands for, as the edits take it: undefined for Any State. */
export function stateOfCard(machine: NodeId, card: NodeId): NodeId | undefined {
  return card === anyStateId(machine) ? undefined : card;
}

/** Adds a transition and selects it, since its conditions come next. */
export function makeTransition(machine: NodeId, from: NodeId | undefined, to: NodeId): void {
  const index = indexForTransition(currentModel(), machine, from, to);
  edit(addTransition(machine, from, to));
  selectWire(transitionKey(index));
}

/** Offers the kinds of state that a new transition can lead to, at a point of the screen. */
export function offerNewStates(machine: NodeId, from: NodeId | undefined, at: Point): void {
  const offers = addableDefinitions().map((definition) =>
    offerOf(definition, () => placeAnd(definition, at, (to) => addTransition(machine, from, to))),
  );
  openMenu({ kind: "add", at, title: "Add a state", offers });
}

/** Offers the machine's states as the end of a new transition, for those who do not drag. */
export function offerTargets(machine: NodeId, from: NodeId | undefined): void {
  const model = currentModel();
  const source = model.nodes.get(from ?? "")?.name ?? "Any State";
  const offers = childrenOf(model, machine).map(
    (state): Offer => ({
      name: state.name,
      tab: definitionOf(state)?.tab ?? "Misc",
      help: state.id === from ? `Restarts ${source}.` : `Leads from ${source} to ${state.name}.`,
      hint: typeNameOf(state),
      choose: () => makeTransition(machine, from, state.id),
    }),
  );
  openMenu({ kind: "add", at: menuHome(), title: "Add a transition to", offers });
}
