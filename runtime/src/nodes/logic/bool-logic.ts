import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { calculate, chosenIn, labelChoice, operandPorts, valuePort } from "../shared/calculation.ts";

/** Truth tables: the bit numbered 2x + y is the outcome. */
const functions = {
  AND: 0b1000,
  OR: 0b1110,
  XOR: 0b0110,
  NAND: 0b0111,
  NOR: 0b0001,
  XNOR: 0b1001,
  "NOT x": 0b0011,
  "NOT y": 0b0101,
};

export const boolLogic = defineNode({
  type: "bool-logic",
  name: "Bool Logic",
  tab: "Logic",
  keywords: ["and", "or", "not", "xor"],
  help: "Combines two flags.",
  subtitle: "{logicFunction}",
  attributes: {
    logicFunction: labelChoice("Logic Function", "How the flags combine.", Object.keys(functions)),
    defaultValue: field.boolean("Default Value", "Stands in for the one input that is unwired.", false),
    floatResultWhenTrue: field.number("Float Result When True", "What Float gives for true.", 1),
    floatResultWhenFalse: field.number("Float Result When False", "What Float gives for false.", 0),
  },
  ports: {
    inputs: operandPorts("bool"),
    outputs: {
      ...valuePort("float", "Float", "The result that is set for the outcome."),
      ...valuePort("float", "Bool", "1 for true, and 0 for false."),
    },
  },
  build(node) {
    const { logicFunction, floatResultWhenTrue, floatResultWhenFalse } = node.attributes;
    const table = chosenIn(functions, logicFunction);
    const [x, y, float, bool] = [node.input("x"), node.input("y"), node.output("float"), node.output("bool")];
    return calculate(node, (s) => {
      s[bool] = (table >> (2 * s[x] + s[y])) & 1;
      s[float] = s[bool] ? floatResultWhenTrue : floatResultWhenFalse;
    });
  },
});
