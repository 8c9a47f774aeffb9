import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { valuePort } from "../shared/calculation.ts";

const cases = [0, 1, 2, 3, 4];

export const floatSwitch = defineNode({
  type: "float-switch",
  name: "Float Switch",
  tab: "Logic",
  keywords: ["select", "choose"],
  help: "Picks one of five numbers.",
  attributes: Object.fromEntries(
    cases.map((index) => [
      `valueCase${index}`,
      field.number(`Value Case ${index}`, "Stands in while its input is unwired.", 0),
    ]),
  ),
  ports: {
    inputs: {
      ...Object.fromEntries(
        cases.flatMap((index) =>
          Object.entries(valuePort("float", `Case ${index}`, "One of the numbers.", `valueCase${index}`)),
        ),
      ),
      ...valuePort("float", "Decision Value", "Which case, from 0 to 4. A fraction is dropped."),
    },
    outputs: valuePort("float", "Result", "The chosen case, or 0 while Decision Value is unwired."),
  },
  build(node) {
    if (!node.isWired("decisionValue")) return {};
    const from = cases.map((index) => node.input(`case${index}`));
    const decision = node.input("decisionValue");
    const out = node.output("result");
    return { measure: (s) => void (s[out] = s[from[Math.max(0, Math.min(4, s[decision])) | 0]!]) };
  },
});
