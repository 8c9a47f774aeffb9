import type { ActionData } from "@animgraph/runtime";
import type { ImportContext } from "../tree/graph-tree.ts";
import { quote, type Tell } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";

const ON_EXIT = 1;

/** Whether a condition can compare a parameter of this type, and an action set it. */
export function isScalar(type: string | undefined): boolean {
  return type === "float" || type === "int" || type === "bool";
}

/** The actions of a state or a transition. */
export function readActions(owner: StoredObject, { parametersByName }: ImportContext, tell: Tell): ActionData[] {
  return (owner.get("actionSetup")?.list("actions") ?? []).flatMap((action): ActionData[] => {
    const stored = action.text("parameterName");
    const parameter = parametersByName.get(stored);
    if (action.className !== "AnimGraphParameterAction") {
      tell(`Its ${action.className} was left out: an action here sets a parameter of its own graph, and no more.`);
    } else if (!parameter || !isScalar(parameter.valueType)) {
      tell(`Its action on ${quote(stored)} was left out: there is no number or flag of that name.`);
    } else {
      const triggerMode = action.number("triggerMode") === ON_EXIT ? "on-exit" : "on-enter";
      return [
        { type: "parameter", parameter: parameter.name, triggerValue: action.number("triggerValue"), triggerMode },
      ];
    }
    return [];
  });
}
