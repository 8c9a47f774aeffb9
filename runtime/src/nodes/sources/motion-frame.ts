import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { ONE, type State, ZERO } from "../../graph/state/state.ts";
import { poseOutput } from "../shared/ports.ts";

const UNSEEN = -1;

export const motionFrame = defineNode({
  type: "motion-frame",
  name: "Motion Frame",
  tab: "Sources",
  keywords: ["sequence evaluator", "motion time", "single frame", "scrub"],
  help: "Shows one moment of a Motion node's clip. It fires the events that it is scrubbed across.",
  attributes: {
    normalizedTime: field.number("Normalized Time", "The moment, from 0 at the start to 1 at the end.", 0, {
      min: 0,
      max: 1,
      step: 0.01,
    }),
    emitEventsFromStart: field.boolean(
      "Emit Events From Start",
      "The first update fires the events before the moment.",
      false,
    ),
  },
  ports: {
    inputs: {
      motion: { type: "motion", label: "Motion", help: "The Motion port of a Motion node." },
      time: { type: "float", label: "Time", help: "Replaces Normalized Time.", attribute: "normalizedTime" },
    },
    outputs: poseOutput("The clip's pose at that moment, with its root motion left in."),
  },
  build(node) {
    const source = node.motionInput("motion");
    if (!source) {
      node.warn(
        "unwired-input",
        [],
        "With no clip it gives the bind pose. Wire the Motion port of a Motion node to it.",
      );
      return {};
    }
    const players = source.players(node, { keepTravel: true });
    const chosen = (state: State) => players[state[source.chosen] | 0]!;
    const time = node.input("time");
    const previous = node.save(
      "previous",
      node.state("previous", node.attributes.emitEventsFromStart ? 0 : UNSEEN),
      "share",
    );
    const out = node.poseOutput({
      timing: { duration: node.slot(0), phase: node.slot(0), speed: ZERO, loops: ZERO },
      delta: players[0]?.delta,
    });
    return {
      measure(state) {
        state[out.duration] = chosen(state).duration;
        state[out.phase] = Math.max(0, Math.min(1, state[time]));
      },
      advance(state) {
        state[out.from] = state[previous] === UNSEEN ? state[out.phase] : state[previous];
        state[out.to] = state[previous] = state[out.phase];
      },
      collect: (state) => chosen(state).fireEvents(state, out, out, out.weight),
      pose: (state) => chosen(state).sample(state, out.buffer, out.phase),
      curves: (state, mix) => mix.add(state, chosen(state), out.phase, ONE),
    };
  },
});
