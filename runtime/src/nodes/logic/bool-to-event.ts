import { defineNode } from "../../graph/node/definition.ts";
import { TICK } from "../../graph/state/state.ts";

const UNSEEN = -1;

export const boolToEvent = defineNode({
  type: "bool-to-event",
  name: "Bool To Event",
  tab: "Logic",
  keywords: ["trigger", "edge", "on change"],
  help: "Raises a trigger when a flag changes, and once in the first update.",
  attributes: {},
  ports: {
    inputs: { bool: { type: "bool", label: "Bool", help: "The flag to watch." } },
    outputs: {
      onTrue: { type: "trigger", label: "On True", help: "Raised when the flag turns true." },
      onFalse: { type: "trigger", label: "On False", help: "Raised when the flag turns false." },
    },
  },
  build(node) {
    const flag = node.input("bool");
    const [onTrue, onFalse] = [node.output("onTrue"), node.output("onFalse")];
    const seen = node.save("seen", node.state("seen", UNSEEN), "flag");
    return {
      measure(state) {
        if (state[flag] !== state[seen]) state[state[flag] === 0 ? onFalse : onTrue] = state[TICK];
        state[seen] = state[flag];
      },
    };
  },
});
