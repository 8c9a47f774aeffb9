import { field } from "../../format/fields.ts";
import { defineNode } from "../../graph/definition.ts";
import { DT } from "../../graph/state.ts";

/** The speed is O3DE's, which closes `10 × speed / 60` of the gap in each of 60 updates a second. */
const REFERENCE_RATE = 60;

export const smoothing = defineNode({
  type: "smoothing",
  name: "Smoothing",
  tab: "Math",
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
    if (!node.isWired("dest")) return {};
    const { interpolationSpeed, useStartValue, startValue, snapTolerance } = node.attributes;
    const decay = node.slot(REFERENCE_RATE * Math.log1p((-10 * interpolationSpeed) / REFERENCE_RATE));
    const dest = node.input("dest");
    const result = node.output("result");
    const value = node.state("value", startValue);
    const begun = node.state("begun", Number(useStartValue));
    return {
      measure(state) {
        const kept = state[begun] === 0 ? 0 : Math.exp(state[decay] * state[DT]);
        state[result] = state[value] === state[dest] ? state[dest] : state[value] * kept + state[dest] * (1 - kept);
        state[value] = Math.abs(state[result] - state[dest]) <= snapTolerance ? state[dest] : state[result];
        state[begun] = 1;
      },
    };
  },
});
