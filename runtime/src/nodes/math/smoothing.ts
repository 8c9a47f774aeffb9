import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { DT, NEVER } from "../../graph/state/state.ts";

/** The speed is O3DE's, which closes `10 × speed / 60` of the gap in each of 60 updates a second. */
const REFERENCE_RATE = 60;

export const smoothing = defineNode({
  type: "smoothing",
  name: "Smoothing",
  tab: "Math",
  keywords: ["damp", "damp time", "ease", "interp to", "lag"],
  help: "Eases a number toward its destination, along the same curve at any frame rate.",
  canDisable: true,
  bypass: "dest",
  attributes: {
    interpolationSpeed: field.number("Interpolation Speed", "How quickly it closes the gap.", 0.75, {
      min: 0,
      max: 1,
      step: 0.05,
    }),
    useStartValue: field.boolean("Use Start Value", "Starts from Start Value, not from the first destination.", false),
    startValue: field.number("Start Value", "Where it starts, if Use Start Value is on.", 0, { step: 0.05 }),
    snapTolerance: field.number("Snap Tolerance", "This near, it goes the rest of the way at once.", 0.01, {
      min: 0,
      step: 0.01,
    }),
  },
  ports: {
    inputs: { dest: { type: "float", label: "Dest", help: "The value to move toward." } },
    outputs: { result: { type: "float", label: "Result", help: "The smoothed value." } },
  },
  build(node) {
    if (!node.isWired("dest")) {
      node.warnOfInput("unwired-input", "dest", "Dest is unwired, so the result is always 0. Wire a parameter to it.");
      return {};
    }
    const { interpolationSpeed, useStartValue, startValue, snapTolerance } = node.attributes;
    const decay = REFERENCE_RATE * Math.log1p((-10 * interpolationSpeed) / REFERENCE_RATE);
    // The last step, and the share of the gap that it leaves. A whole crowd takes the same step.
    const known = Float64Array.of(0, 1);
    const dest = node.input("dest");
    const result = node.output("result");
    const value = node.save("", node.state("value", useStartValue ? startValue : NEVER), "number");
    return {
      measure(state) {
        if (known[0] !== state[DT]) known[1] = Math.exp(decay * (known[0] = state[DT]));
        const from = state[value];
        const to = state[dest];
        const kept = from === NEVER ? 0 : known[1]!;
        const eased = from === to ? to : from * kept + to * (1 - kept);
        state[result] = eased;
        state[value] = Math.abs(eased - to) <= snapTolerance ? to : eased;
      },
    };
  },
});
