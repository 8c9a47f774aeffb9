import { field } from "../../format/fields.ts";
import { defineNode } from "../../graph/definition.ts";
import { advanceClock } from "../../graph/pose-link.ts";
import { ONE } from "../../graph/state.ts";
import { NO_TRAVEL } from "../../graph/travel.ts";
import { poseOutput } from "../shared/ports.ts";

export const motion = defineNode({
  type: "motion",
  name: "Motion",
  tab: "Sources",
  help: "Plays a clip.",
  canDisable: true,
  attributes: {
    clips: field.list(
      "Clips",
      "The clip to play.",
      field.record("Clip", "A clip to play.", { clip: field.required(field.reference("Clip", "The clip.", "clip")) }),
    ),
    loop: field.boolean("Loop", "Starts again at the end. Otherwise the last frame is held.", true),
    playSpeed: field.number("Play Speed", "Scales time. Below 0 it plays backward.", 1, {
      min: -100,
      max: 100,
      step: 0.05,
    }),
  },
  ports: {
    inputs: {
      playSpeed: { type: "float", label: "Play Speed", help: "Replaces the attribute.", attribute: "playSpeed" },
    },
    outputs: poseOutput("The clip's pose."),
  },
  build(node) {
    const { clips, loop } = node.attributes;
    const [player] = clips.flatMap(({ clip }, index) => node.clip(clip, ["clips", index, "clip"]) ?? []);
    if (clips.length === 0) node.warn("no-clips", ["clips"], "With no clip it gives the bind pose. Add a clip.");
    if (!player) return {};

    const speed = node.input("playSpeed");
    const phase = node.state("phase", 0);
    const begun = node.state("begun", 0);
    const out = node.poseOutput({
      timing: { duration: node.slot(player.duration), speed, phase, loops: node.slot(Number(loop)), follows: ONE },
      travel: node.slot(...NO_TRAVEL),
    });
    return {
      // A one-shot that sets off backward starts from its end, or it would have nothing to play.
      measure: loop
        ? undefined
        : (state) => {
            if (state[begun] === 0) state[phase] = state[speed] < 0 ? 1 : 0;
          },
      advance(state) {
        advanceClock(state, out);
        if (state[out.to] !== state[out.from]) state[begun] = 1;
      },
      collect(state) {
        if (player.travels) player.travel(state, out.travel, out);
        player.fireEvents(state, out, out.weight);
      },
      pose: (state) => player.sample(state, out.buffer, phase),
      clips: () => [{ clip: player.id, weight: 1 }],
    };
  },
});
