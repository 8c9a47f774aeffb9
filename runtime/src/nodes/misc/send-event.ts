import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { TICK } from "../../graph/state/state.ts";

export const sendEvent = defineNode({
  type: "send-event",
  name: "Send Event",
  tab: "Misc",
  keywords: ["anim notify", "animation event", "signal"],
  help: "Sends an event to the game when a trigger arrives, among those of the clips.",
  canDisable: true,
  attributes: {
    eventName: field.text("Event Name", "What the game hears."),
    payload: field.json("Payload", "Any JSON, handed to the game with the event."),
  },
  ports: {
    inputs: {
      activate: { type: "trigger", label: "Activate", help: "Sends the event, in the same update.", sameUpdate: true },
    },
    outputs: {},
  },
  build(node) {
    const { eventName, payload } = node.attributes;
    if (eventName === "") {
      node.warn("missing-key", ["eventName"], "The event has no name, so nothing is sent. Give it one.");
      return {};
    }
    const activate = node.input("activate");
    const send = node.eventSender({ name: eventName, payload });
    const sentIn = node.memory("sent in", [0]);
    return {
      collect(state) {
        // A state that is entered again runs twice in one update.
        if (state[activate] === 0 || state[sentIn] === state[TICK]) return;
        state[sentIn] = state[TICK];
        send(state);
      },
    };
  },
});
