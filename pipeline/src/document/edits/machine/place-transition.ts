// Where a new transition, and the new state at one of its ends, go in the file. Git merges two insertions unless they
// are in the same gap. So each state has gaps of its own, in the list of transitions and in that of states, and all
// that joins a new state goes into the gaps of the states that it is joined to.
import { anyStateId } from "../../any-state.ts";
import { getKey } from "../../json.ts";
import { transitionList, withTransitionList } from "../../machine/transition-lists.ts";
import { type Transition, transitionsOf } from "../../machine/transitions.ts";
import { childrenOf, type Edit, type GraphNode, type Model, type NodeId } from "../../model.ts";
import { updateData, withNodes } from "../../nodes/update-nodes.ts";

/** A transition's states, with the marker's id for Any State. */
interface Ends {
  readonly from: NodeId | undefined;
  readonly to: NodeId | undefined;
}

function endsOf({ machine, isFromAnyState, from, to }: Transition): Ends {
  return { from: isFromAnyState ? anyStateId(machine) : from, to };
}

const touches = (state: NodeId | undefined) => (ends: Ends) => ends.from === state || ends.to === state;

/** The end that is being joined up: the state that was added later, unless only the other one is still loose. */
function newcomerOf(states: readonly GraphNode[], listed: readonly Ends[], added: Ends): GraphNode | undefined {
  const [later, earlier] = states.filter(({ id }) => touches(id)(added)).reverse();
  const isLoose = (state: GraphNode | undefined) => state && !listed.some(touches(state.id));
  return isLoose(earlier) && !isLoose(later) && !later?.anchor ? earlier : later;
}

/** A state's gap follows the last transition that leaves it. Those that none leaves share out the other gaps. */
function gapOf(owner: NodeId | undefined, owners: readonly NodeId[], listed: readonly Ends[]): number {
  const gaps = new Map(listed.map(({ from }, index) => [from, index + 1]));
  const taken = new Set(gaps.values());
  const spare = Array.from({ length: listed.length + 1 }, (_, gap) => gap).filter((gap) => !taken.has(gap));
  const turn = owners.filter((id) => !gaps.has(id)).findIndex((id) => id === owner);
  return gaps.get(owner) ?? spare[turn] ?? listed.length;
}

function plan(model: Model, machine: NodeId, from: NodeId | undefined, to: NodeId | undefined) {
  const states = childrenOf(model, machine);
  const listed = transitionsOf(model, machine).map(endsOf);
  const added = { from: from ?? anyStateId(machine), to };
  const newcomer = newcomerOf(states, listed, added);
  const other = added.from === newcomer?.id ? added.to : added.from;
  const lastJoined = listed.findLastIndex(touches(newcomer?.id));
  const settled = states.filter((state) => state !== newcomer).sort((a, b) => (a.name < b.name ? -1 : 1));
  const owners = [...settled.map(({ id }) => id), anyStateId(machine)];
  // It follows those that leave the same state, so it wins no tie against them.
  const lastLeaving = listed.findLastIndex((each) => each.from === added.from);
  const last = lastLeaving >= 0 ? lastLeaving : lastJoined;
  const index = last >= 0 ? last + 1 : gapOf(other, owners, listed);
  if (!newcomer || lastJoined >= 0 || other === undefined || other === newcomer.id) return { index, anchored: [] };
  const ranks = settled.map(({ anchor }) => (anchor?.id === other ? anchor.rank : 0));
  const rank = ranks.reduce((most, each) => Math.max(most, each), 0) + 1;
  return { index, anchored: [{ ...newcomer, anchor: { id: other, rank } }] };
}

/** The place in the machine's list that a new transition gets. Without `from` it leaves any state. */
export function indexForTransition(model: Model, machine: NodeId, from: NodeId | undefined, to: NodeId): number {
  return plan(model, machine, from, to).index;
}

/** Adds a transition as a file has it. If it is a state's first, that state is anchored to the other end. */
export function insertTransition(machine: NodeId, transition: unknown): Edit {
  return (model) => {
    const idOf = (end: string) => childrenOf(model, machine).find(({ name }) => name === getKey(transition, end))?.id;
    const { index, anchored } = plan(model, machine, idOf("from"), idOf("to"));
    const insert = (data: unknown) => withTransitionList(data, transitionList(data).toSpliced(index, 0, transition));
    return updateData(machine, insert)(withNodes(model, anchored));
  };
}
