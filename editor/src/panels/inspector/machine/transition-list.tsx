import { indexForTransition } from "@animgraph/pipeline/document/edits/machine/place-transition.ts";
import { addTransition, updateTransition } from "@animgraph/pipeline/document/edits/machine/transitions.ts";
import { withKey } from "@animgraph/pipeline/document/json.ts";
import { describeTransition } from "@animgraph/pipeline/document/machine/transition-words.ts";
import { type Transition, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, type Edit, type GraphNode, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { readValues } from "@animgraph/pipeline/document/nodes/field-values.ts";
import { transitionFields } from "@animgraph/runtime/authoring";
import { ArrowRight, ArrowUp, Asterisk, Plus } from "lucide-react";
import { flushSync } from "react-dom";
import { selectTransition } from "../../../state/select.ts";
import { edit, useModel } from "../../../state/workspace.ts";
import { Button, IconButton } from "../../../ui/controls/button.tsx";
import { Combobox } from "../../../ui/controls/combobox.tsx";
import { stateChoices } from "../../../widgets/fields/graph-choices.ts";
import { focusPlace } from "../../../widgets/forms/place.tsx";
import { Section } from "../../../widgets/forms/section.tsx";

/** Rank comes from priority and then from place in the list, so the two trade both. */
function swapRanks(a: Transition, b: Transition): Edit {
  const put = (moved: Transition, into: Transition) =>
    updateTransition(into.machine, into.index, () => withKey(moved.data, "priority", into.data.priority));
  return (model) => put(a, b)(put(b, a)(model));
}

/** The list goes from the page with the focus in it, so the focus moves on to the transition. */
function open(machine: NodeId, index: number) {
  flushSync(() => selectTransition(machine, index));
  focusPlace(["transitions", index, "conditions"]);
}

interface TransitionListProps {
  readonly machine: NodeId;
  /** Undefined lists those from any state. */
  readonly state?: GraphNode;
}

/** The transitions that can leave a state, in the order in which they win. */
export function TransitionList({ machine, state }: TransitionListProps) {
  const model = useModel();
  const all = transitionsOf(model, machine);
  const isOwn = ({ from, isFromAnyState }: Transition) => (state ? from === state.id : isFromAnyState);
  const ranked = all
    .map((transition) => ({ transition, settings: readValues(transitionFields, transition.data) }))
    .filter(({ transition, settings: { allowTransitionsFrom: allowed, canRestartState } }) => {
      if (!state || !transition.isFromAnyState) return isOwn(transition);
      return (allowed.length === 0 || allowed.includes(state.name)) && (canRestartState || transition.to !== state.id);
    })
    .sort((a, b) => b.settings.priority - a.settings.priority);
  const own = ranked.map(({ transition }) => transition).filter(isOwn);

  function addTo(name: string) {
    const target = childrenOf(model, machine).find((each) => each.name === name);
    if (!target) return;
    edit(addTransition(machine, state?.id, target.id));
    open(machine, indexForTransition(model, machine, state?.id, target.id));
  }

  const add = (
    <Combobox searchLabel="Search states" groups={stateChoices(model, machine)} onChoose={addTo}>
      <Button variant="quiet" icon={Plus}>
        Add transition
      </Button>
    </Combobox>
  );
  return (
    <Section title={state ? "Transitions" : "From any state"} action={add}>
      {ranked.length > 0 && (
        <ol className="transition-list" aria-label="The first that is ready wins">
          {ranked.map(({ transition, settings }, rank) => {
            const above = own[own.indexOf(transition) - 1];
            const Icon = transition.isFromAnyState ? Asterisk : ArrowRight;
            return (
              <li key={rank}>
                <button type="button" onClick={() => open(machine, transition.index)}>
                  <Icon size={12} aria-hidden />
                  <span>
                    <strong>{settings.to}</strong> {describeTransition(model, transition)}
                    {!isOwn(transition) && ", from any state"}
                  </span>
                </button>
                {above && (
                  <IconButton
                    icon={ArrowUp}
                    label={`Try the transition to ${settings.to} earlier`}
                    onClick={() => edit(swapRanks(transition, above))}
                  />
                )}
              </li>
            );
          })}
        </ol>
      )}
    </Section>
  );
}
