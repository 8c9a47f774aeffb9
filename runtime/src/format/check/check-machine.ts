import type { CheckedMachine, CheckedNode, CheckedTransition, Parameter } from "../checked.ts";
import type { Siblings } from "./check-wires.ts";
import type { ActionSettings, ConditionSettings } from "../fields/condition-fields.ts";
import { type DocumentPath, quote } from "../diagnostics.ts";
import type { NodeType } from "../node-type.ts";
import type { ValueType } from "../ports.ts";
import type { Report } from "../report.ts";
import type { TransitionSettings } from "../fields/transition-fields.ts";

const scalars: readonly ValueType[] = ["float", "int", "bool", "trigger"];

/** Checks the parameters that conditions and actions name, and the states and transitions of machines. */
export class MachineChecker {
  private readonly parameters: ReadonlyMap<string, Parameter>;
  private readonly report: Report;

  constructor(parameters: ReadonlyMap<string, Parameter>, report: Report) {
    this.parameters = parameters;
    this.report = report;
  }

  /** Those that are wrong are reported and become undefined. */
  actions(actions: readonly ActionSettings[], place: DocumentPath): ActionSettings[] {
    return actions.map((action, index) =>
      action && this.hasParameter(action.parameter, scalars, [...place, "actions", index, "parameter"])
        ? action
        : undefined,
    );
  }

  machine<Type extends NodeType>(
    machine: CheckedNode<Type>,
    siblings: Siblings<Type>,
    entryName: string,
    listed: readonly TransitionSettings[],
  ): CheckedMachine<Type> {
    const { report } = this;
    const { place } = machine;
    const state = (name: string, path: DocumentPath) => {
      if (!siblings.has(name) && !report.hasErrorIn(path)) {
        report.unknown("unknown-node", path, "This machine has no state", name, siblings.keys());
      }
      return siblings.get(name);
    };
    if (entryName === "" && siblings.size > 0) {
      report.error("no-entry", place, 'This machine has no entry state. Name one of its states under "entry".');
    } else if (entryName === "")
      report.warn("no-entry", place, "This machine has no states, so it gives the bind pose. Add one.");
    const entry = entryName === "" ? undefined : state(entryName, [...place, "entry"]);

    const names = new Set(listed.map(({ name }) => name).filter((name) => name !== ""));
    const transitions = listed.flatMap((given, index): CheckedTransition<Type>[] => {
      const path = [...place, "transitions", index];
      const from = given.from === "" ? undefined : state(given.from, [...path, "from"]);
      const to = given.to === "" && report.hasErrorIn(path) ? undefined : state(given.to, [...path, "to"]);
      for (const [at, name] of given.allowTransitionsFrom.entries()) state(name, [...path, "allowTransitionsFrom", at]);
      for (const [at, name] of given.canBeInterruptedBy.entries()) {
        if (!names.has(name))
          report.unknown(
            "unknown-transition",
            [...path, "canBeInterruptedBy", at],
            "This machine has no transition named",
            name,
            names,
          );
      }
      const conditions = given.conditions.map((each, at) => this.condition(each, [...path, "conditions", at]));
      const settings = { ...given, conditions, actions: this.actions(given.actions, path) };
      if (!to || (given.from !== "" && !from) || report.hasErrorIn([...path, "from"])) return [];
      const waitsForEnd = conditions.length === 0 && from?.type.junction === undefined;
      return [{ index, place: path, from, to, settings, exitTime: given.exitTime ?? (waitsForEnd ? 1 : undefined) }];
    });
    if (entry) report.reviewMachine?.({ machine, entry, transitions, parameters: this.parameters }, report);
    return { entry: entry ?? machine.children[0], transitions };
  }

  private condition(condition: ConditionSettings, path: DocumentPath): ConditionSettings {
    if (condition?.type === "tag") {
      return {
        ...condition,
        tags: condition.tags.filter((tag, at) => this.hasParameter(tag, ["bool"], [...path, "tags", at])),
      };
    }
    if (condition?.type !== "parameter" && condition?.type !== "vector2") return condition;
    const types = condition.type === "vector2" ? (["vector2"] as const) : [...scalars, "string" as const];
    if (condition.parameter === "" && this.report.hasErrorIn(path)) return undefined;
    if (!this.hasParameter(condition.parameter, types, [...path, "parameter"])) return undefined;
    const isText = this.parameters.get(condition.parameter)!.type === "string";
    const { test, value = isText ? "" : 0 } = condition;
    if (isText === (typeof value === "string") && (!isText || ["==", "!=", "is-true"].includes(test))) return condition;
    const fix = isText ? 'text, by "==" or "!="' : "a number or a flag";
    this.report.error(
      "invalid-value",
      path,
      `${quote(condition.parameter)} cannot be tested so. Compare it with ${fix}.`,
    );
    return undefined;
  }

  private hasParameter(name: string, types: readonly ValueType[], path: DocumentPath): boolean {
    const type = this.parameters.get(name)?.type;
    if (!type)
      this.report.unknown("unknown-parameter", path, "The graph has no parameter", name, this.parameters.keys());
    else if (!types.includes(type)) {
      this.report.error(
        "invalid-value",
        path,
        `${quote(name)} is a ${type}. Use a parameter of the type ${types.join(" or ")}.`,
      );
    }
    return type !== undefined && types.includes(type);
  }
}
