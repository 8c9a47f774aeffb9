import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { EPSILON, type Slot, type State } from "../../graph/state/state.ts";
import { calculate, chosenIn, labelChoice, operandPorts, valuePort } from "../shared/calculation.ts";

const functions: Record<string, (state: State, x: Slot, y: Slot) => boolean> = {
  "Is Equal": (s, x, y) => Math.abs(s[x] - s[y]) <= EPSILON,
  "Is Greater": (s, x, y) => s[x] > s[y],
  "Is Less": (s, x, y) => s[x] < s[y],
  "Is Greater Or Equal": (s, x, y) => s[x] >= s[y],
  "Is Less Or Equal": (s, x, y) => s[x] <= s[y],
  "Is Not Equal": (s, x, y) => Math.abs(s[x] - s[y]) > EPSILON,
};
const returnModes = ["Return Value", "Return X", "Return Y"];

export const floatCondition = defineNode({
  type: "float-condition",
  name: "Float Condition",
  tab: "Logic",
  keywords: ["compare", "if", "greater", "less", "branch"],
  help: "Compares two numbers.",
  subtitle: "{conditionFunction}",
  attributes: {
    conditionFunction: labelChoice("Condition Function", "How x must compare with y.", Object.keys(functions)),
    defaultValue: field.number("Default Value", "Stands in for the one input that is unwired.", 0),
    resultWhenTrue: field.number("Result When True", "The value for a condition that holds.", 1),
    resultWhenFalse: field.number("Result When False", "The value for a condition that fails.", 0),
    trueReturnMode: labelChoice("True Return Mode", "What Float gives if the condition holds.", returnModes),
    falseReturnMode: labelChoice("False Return Mode", "What Float gives if the condition fails.", returnModes),
  },
  ports: {
    inputs: operandPorts("float"),
    outputs: {
      ...valuePort("float", "Float", "What the outcome's return mode says."),
      ...valuePort("float", "Bool", "1 for true, and 0 for false."),
    },
  },
  build(node) {
    const { conditionFunction, resultWhenTrue, resultWhenFalse, trueReturnMode, falseReturnMode } = node.attributes;
    const holds = chosenIn(functions, conditionFunction);
    const [x, y, float, bool] = [node.input("x"), node.input("y"), node.output("float"), node.output("bool")];
    const source = (mode: string, value: number) =>
      mode === "return-x" ? x : mode === "return-y" ? y : node.slot(value);
    const [ifTrue, ifFalse] = [source(trueReturnMode, resultWhenTrue), source(falseReturnMode, resultWhenFalse)];
    return calculate(node, (s) => {
      s[bool] = holds(s, x, y) ? 1 : 0;
      s[float] = s[s[bool] ? ifTrue : ifFalse];
    });
  },
});
