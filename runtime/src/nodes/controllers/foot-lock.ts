import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { controller, fullPoseInput, readWeight, weightInput } from "./kit/controller.ts";
import { Real } from "./kit/geometry.ts";
import { footFields, legFields } from "./kit/leg-joints.ts";
import { presentPlacement } from "./kit/placement.ts";
import { chosenLegs } from "./legs/legs.ts";
import { FootLocker } from "./lock/foot-locker.ts";
import { ThroughCuts } from "./lock/through-cuts.ts";

export const footLock = defineNode({
  type: "foot-lock",
  name: "Foot Lock",
  tab: "Controllers",
  keywords: ["foot locking", "foot sliding", "foot skating", "pin feet", "foot placement"],
  help: "Keeps planted feet still through fades and turns. A foot that is left out of place takes a step.",
  canDisable: true,
  bypass: "pose",
  attributes: { ...footFields, ...legFields },
  ports: {
    inputs: { pose: poseInput("Pose", "The whole body on a level floor, after all fades."), weight: weightInput },
    outputs: poseOutput("The pose, with its feet planted."),
  },
  build(node) {
    const input = fullPoseInput(node);
    const legs = chosenLegs(node, "joined or loose");
    if (!input || !legs) return passThrough(node, node.poseInput("pose"));

    const locker = new FootLocker(node, legs, "placement");
    // The graph's root motion, and not the input's: a Motion Warp bends it again at the end.
    node.world.rootMotionFilters.push((state, rootMotion) => {
      locker.follow(state, rootMotion);
      return rootMotion;
    });
    const cuts = new ThroughCuts(node, input.buffer, legs, locker);
    const weight = new Real();
    const weightSlot = node.input("weight");
    return controller(node, input, {
      solve(state, pose) {
        if (!readWeight(weight, state, weightSlot)) return legs.memory.forget(state);
        legs.read(state, pose);
        cuts.plant(state, pose, weight);
      },
      guides(state) {
        if (!readWeight(weight, state, weightSlot)) return [];
        const character = presentPlacement(state);
        return [...legs.guides(character), ...locker.guides(state, character)];
      },
    });
  },
});
