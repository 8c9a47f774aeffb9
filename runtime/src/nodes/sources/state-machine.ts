import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { layerInput, poseOutput } from "../shared/ports.ts";

export const stateMachine = defineNode({
  type: "state-machine",
  name: "State Machine",
  tab: "Sources",
  keywords: ["animator controller", "sub-state machine", "FSM"],
  help: "Holds states, and the transitions that fade between them.",
  container: "state-machine",
  canBeState: true,
  canDisable: true,
  bypass: "pose",
  attributes: {
    alwaysStartInEntryState: field.boolean(
      "Always Start In Entry State",
      "Off makes it resume where it was left.",
      true,
    ),
  },
  ports: { inputs: layerInput, outputs: poseOutput("The pose of its active states.") },
  build: (node) => node.stateMachine({ resumes: !node.attributes.alwaysStartInEntryState }),
});
