import type { ConditionData } from "@animgraph/runtime";
import { transitionFields } from "@animgraph/runtime/authoring";
import { type ImportContext, isState, type TreeNode } from "../tree/graph-tree.ts";
import { type Rules, readFields } from "../xml/read-fields.ts";
import { quote, type Tell, tellUnread } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { isScalar } from "./actions.ts";

const COMPARISONS = [">", ">=", "<", "<=", "!=", "==", "in-range", "not-in-range"];
const MOTION_TESTS = [
  "motion-event",
  "has-ended",
  "has-reached-max-num-loops",
  "has-reached-specified-play-time",
  "has-less-play-time-left",
  "is-motion-assigned",
  "is-motion-not-assigned",
];
const STATE_TESTS = [
  "exit-state-reached",
  "started-transitioning-into-state",
  "state-fully-blended-in",
  "leaving-state",
  "state-fully-blended-out",
  "has-reached-specified-playtime",
];

function fieldsOf(type: string) {
  return transitionFields.conditions.item.options[type]!.fields;
}

interface Scope extends ImportContext {
  readonly machine: TreeNode;
  readonly tell: Tell;
}

/** Our condition's type and the rules for its keys, or else why it cannot carry over. */
type Reading = { readonly type: string; readonly rules: Rules } | string;
type Reader = (source: StoredObject, scope: Scope) => Reading;

const NO_TEST = "has no test that we know";

function comparing(type: "parameter" | "vector2", testField: string): Reader {
  return (source, { parametersByName }) => {
    const stored = source.text("parameterName");
    const parameter = parametersByName.get(stored);
    const test = COMPARISONS[source.number(testField)];
    if (!parameter) return `tests ${quote(stored)}, which is no parameter`;
    // All of these are stored, whatever the parameter's type.
    const [isUnequal, text] = [source.number("stringFunction") !== 0, source.text("testString")];
    source.get("testValue");
    if (type === "parameter" && parameter.valueType === "string")
      return {
        type,
        rules: { parameter: () => parameter.name, test: () => (isUnequal ? "!=" : "=="), value: () => text },
      };
    if (type === "vector2" ? parameter.valueType !== type : !isScalar(parameter.valueType))
      return `tests ${quote(stored)}, whose type it cannot compare here`;
    return test ? { type, rules: { parameter: () => parameter.name, test: () => test, value: "testValue" } } : NO_TEST;
  };
}

/** For a condition that watches the node whose id is in `idField`. */
function watching(
  idField: string,
  read: (source: StoredObject, node: TreeNode, path: () => string) => Reading,
): Reader {
  return (source, { nodes, paths, machine }) => {
    const node = nodes.get(source.text(idField));
    if (!node?.parent) return "watches no node of the graph";
    const prefix = machine.path && `${machine.path}/`;
    if (node.path.startsWith(prefix)) return read(source, node, () => node.path.slice(prefix.length));
    // A path is looked for in the machine first.
    if (paths.has(prefix + node.path)) return `watches ${quote(node.path)}, which a namesake in this machine hides`;
    return read(source, node, () => node.path);
  };
}

function motionEvent(source: StoredObject, tell: Tell): Reading {
  // Each entry is a pointer, with the data as its one element.
  const [first, ...others] = source.list("eventDatas").map((entry) => entry.items[0] ?? entry);
  if (first && first.className !== "TwoStringEventData") return `listens for a ${first.className}`;
  const event = first?.text("subject") ?? "";
  if (others.length > 0 || first?.text("parameters")) tell(`It now tests the event's name alone, ${quote(event)}.`);
  tell(
    `It waits for ${event ? `the event ${quote(event)}` : "any event"}. Events are not in this file: add them to the clips.`,
  );
  source.get("motionNodeId");
  return { type: "motion", rules: { test: () => "motion-event", event: () => event, timeValue: "playTime" } };
}

const motionTest = (source: StoredObject) =>
  source.get("testFunction") ? MOTION_TESTS[source.number("testFunction")] : "has-ended";

const motionProgress = watching("motionNodeId", (source, node, motion) => {
  const test = motionTest(source);
  if (node.type?.type !== "motion") return `watches ${quote(node.path)}, which is no Motion`;
  source.get("eventDatas");
  return test ? { type: "motion", rules: { motion, test: () => test, timeValue: "playTime" } } : NO_TEST;
});

const stateProgress = watching("stateId", (source, node, path): Reading => {
  const test = STATE_TESTS[source.number("testFunction")];
  if (!test) return NO_TEST;
  // O3DE lets this test watch any node, which is what our Play Time condition does.
  if (test === "has-reached-specified-playtime" && !isState(node)) return { type: "play-time", rules: { node: path } };
  const canExit = node.type?.container === "state-machine" || node.type?.type === "reference";
  if (!(test === "exit-state-reached" ? canExit : isState(node))) return `can never hold for ${quote(node.path)}`;
  return { type: "state", rules: { state: path, test: () => test } };
});

const tagsActive: Reader = (source, { parametersByName, tell }) => {
  const tags = source.texts("tags").flatMap((stored) => {
    const tag = parametersByName.get(stored);
    if (tag?.valueType === "bool") return tag.name;
    tell(`The tag ${quote(stored)} is no parameter, and was left out of its condition.`);
    return [];
  });
  return { type: "tag", rules: { tags: () => tags, test: "function" } };
};

const readers = new Map<string, Reader>([
  ["AnimGraphParameterCondition", comparing("parameter", "function")],
  ["AnimGraphVector2Condition", comparing("vector2", "testFunction")],
  ["AnimGraphTagCondition", tagsActive],
  ["AnimGraphTimeCondition", () => ({ type: "time", rules: { countdownTime: "countDownTime" } })],
  [
    "AnimGraphPlayTimeCondition",
    watching("nodeId", (_source, _node, node) => ({ type: "play-time", rules: { node } })),
  ],
  ["AnimGraphStateCondition", stateProgress],
  [
    "AnimGraphMotionCondition",
    (source, scope) =>
      motionTest(source) === "motion-event" ? motionEvent(source, scope.tell) : motionProgress(source, scope),
  ],
]);

/** Undefined for one that cannot carry over. Its transition must then be disabled, or it would start too readily. */
export function readCondition(source: StoredObject, scope: Scope): ConditionData | undefined {
  const reading = readers.get(source.className)?.(source, scope) ?? "has no counterpart here";
  if (typeof reading === "string") {
    scope.tell(`Imported disabled, without its ${source.className}, which ${reading}.`);
    return undefined;
  }
  const values = readFields(fieldsOf(reading.type), source, reading.rules, scope.tell);
  tellUnread(source, scope.tell);
  return { type: reading.type, ...values } as ConditionData;
}
