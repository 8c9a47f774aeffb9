import type { NodeData, TransitionData } from "@animgraph/runtime";
import { transitionFields } from "@animgraph/runtime/authoring";
import type { ImportContext, TreeNode } from "../tree/graph-tree.ts";
import { Names } from "../tree/names.ts";
import { orElse, type Rules, readFields } from "../xml/read-fields.ts";
import { tellUnread } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { readActions } from "./actions.ts";
import { readCondition } from "./conditions.ts";

const RULES: Rules = {
  duration: "transitionTime",
  interpolation: "interpolationType",
  eventFilterMode: orElse("eventMode", "both-nodes"),
  canInterruptOtherTransitions: orElse("canInterruptOtherTransitions", false),
  canBeInterruptedByOthers: orElse("canBeInterruptedByOthers", false),
  // O3DE has none of these keys, and behaves as they say here.
  canBeInterruptedByTarget: () => false,
  carryTimeOver: () => false,
  fadeHeight: () => true,
  maxBlendWeight: "maxInterruptionBlendWeight",
  interruptionBehavior: "interruptionBlendBehavior",
};

const { conditions: _conditions, allowTransitionsFrom: _allowed, ...plainFields } = transitionFields;

interface Arrow {
  readonly source: StoredObject;
  /** Undefined for a wildcard. */
  readonly from: TreeNode | undefined;
  readonly to: TreeNode;
  readonly title: string;
}

/** A machine's entry state and transitions. */
export function readMachine(machine: TreeNode, context: ImportContext): Pick<NodeData, "entry" | "transitions"> {
  const stateAt = (id: string) => {
    const node = context.nodes.get(id);
    return node?.parent === machine ? node : undefined;
  };
  const tellAbout = (title: string) => context.remarks.about(machine.path ? `${machine.path}: ${title}` : title);

  const arrows = machine.source.list("transitions").flatMap((source): Arrow[] => {
    const fromId = source.text("sourceNodeId");
    const isWildcard = source.flag("isWildcard") || fromId === "0" || fromId === "";
    const [from, to] = [isWildcard ? undefined : stateAt(fromId), stateAt(source.text("targetNodeId"))];
    const title = `${isWildcard ? "Any State" : (from?.name ?? "?")} → ${to?.name ?? "?"}`;
    if (to && (from || isWildcard)) return [{ source, from, to, title }];
    tellAbout(title)("Left out: one of its ends is no state of this machine.");
    return [];
  });

  // Only a transition that another lists needs a name.
  const listed = new Set(arrows.flatMap(({ source }) => source.texts("canBeInterruptedByTransitionIds")));
  const free = new Names();
  const names = new Map(
    arrows.flatMap(({ source, title }) =>
      listed.has(source.text("id")) ? [[source.text("id"), free.take(title)]] : [],
    ),
  );

  /** Undefined if it may leave any state. */
  function allowedStates({ source, from }: Arrow): string[] | undefined {
    const filter = source.get("allowTransitionsFrom");
    const [ids, groups] = [filter?.texts("stateIds") ?? [], new Set(filter?.texts("nodeGroupNames"))];
    if (from || ids.length + groups.size === 0) return undefined;
    const grouped = context.groups.flatMap((group) => (groups.has(group.text("name")) ? group.texts("nodes") : []));
    return [...new Set([...ids, ...grouped].flatMap((id) => stateAt(id)?.name ?? []))];
  }

  function read(arrow: Arrow): TransitionData {
    const { source, from, to, title } = arrow;
    const tell = tellAbout(title);
    const conditions = source.list("conditions").map((each) => readCondition(each, { ...context, machine, tell }));
    if (conditions.length === 0)
      tell("Imported disabled: with no condition it never fires in O3DE. Enabled, it starts when its source ends.");
    const allowed = allowedStates(arrow);
    if (allowed?.length === 0) tell("Imported disabled: none of the states that it may leave is in this machine.");
    const neverFires = conditions.length === 0 || conditions.includes(undefined) || allowed?.length === 0;
    const interrupterIds = source.texts("canBeInterruptedByTransitionIds");
    const interrupters = interrupterIds.flatMap((id) => names.get(id) ?? []);
    // An Entry that became a Bind Pose was left at once, whatever time is stored.
    const isInstant = [from, to].some((end) => end?.source.className === "AnimGraphEntryNode");
    const transition: TransitionData = {
      ...readFields(plainFields, source, RULES, tell),
      name: names.get(source.text("id")) ?? "",
      from: from?.name ?? "",
      to: to.name,
      disabled: source.flag("isDisabled") || neverFires,
      allowTransitionsFrom: allowed ?? [],
      canBeInterruptedBy: interrupters,
      // An empty list would mean any.
      ...(interrupterIds.length > 0 && interrupters.length === 0 && { canBeInterruptedByOthers: false }),
      ...(isInstant && { duration: 0 }),
      conditions: conditions.filter((each) => each !== undefined),
      actions: readActions(source, context, tell),
    };
    tellUnread(source, tell);
    return transition;
  }

  const entry = stateAt(machine.source.text("entryStateId"));
  const [first] = machine.children;
  if (!entry && first) machine.tell(`It had no entry state, so it starts in its first, ${first.name}.`);
  return { entry: (entry ?? first)?.name ?? "", transitions: arrows.map(read) };
}
