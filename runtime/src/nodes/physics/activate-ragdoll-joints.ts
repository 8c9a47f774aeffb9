import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { forwardRequest, isShown, timingOf } from "../../graph/playback/pose-link.ts";
import { copyRootMotion, NO_ROOT_MOTION } from "../../graph/playback/root-motion.ts";
import { NOT_SIMULATED } from "../../graph/state/feeds.ts";
import type { State } from "../../graph/state/state.ts";
import { fullPoseInput } from "../controllers/kit/controller.ts";
import { Placement } from "../controllers/kit/held-placement.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { FollowBody } from "./ragdoll/follow-body.ts";
import { bodyWeights, prepareRagdoll, ragdollIn, type RagdollRig } from "./ragdoll/ragdoll-rig.ts";

const NO_RAGDOLL = 'The graph has no ragdoll, so the node does nothing. Fit one in the editor, or add "ragdoll".';

export const activateRagdollJoints = defineNode({
  type: "activate-ragdoll-joints",
  name: "Activate Ragdoll Joints",
  tab: "Physics",
  keywords: ["ragdoll", "death", "physical animation", "hit reaction", "limp"],
  help: "Hands joints over to the physics engine. They are limp unless a Ragdoll Strength Modifier powers them.",
  canDisable: true,
  canBeState: true,
  bypass: "pose",
  attributes: {
    simulatedJoints: field.mask("Simulated Joints", "The joints whose bodies are simulated. By default, all."),
    faceUpClip: field.reference("Face Up Clip", "The get-up from the back, to line the character up with.", "clip"),
    faceDownClip: field.reference("Face Down Clip", "The get-up from the front, likewise.", "clip"),
  },
  ports: {
    inputs: {
      pose: poseInput("Target Pose", "What powered joints follow, and what the other joints show."),
      activate: { type: "bool", label: "Activate", help: "While it is off, the pose passes through.", default: true },
    },
    outputs: poseOutput("The pose, with the simulated joints where their bodies are."),
  },
  prepare: prepareRagdoll,
  build(node) {
    const { poses, world } = node;
    const rig = ragdollIn(world);
    if (!rig && !(world.ragdoll as RagdollRig | undefined)?.hasErrors) node.warn("bad-chain", [], NO_RAGDOLL);
    const input = node.isWired("pose") ? fullPoseInput(node) : node.bindPose();
    if (!rig || !input) return passThrough(node, node.poseInput("pose"));
    world.movesJointsFreely = true;
    const weights = bodyWeights(node, rig, "simulatedJoints");
    const follow = weights[0]! > 0 ? new FollowBody(node, rig) : undefined;
    const travel = follow ? node.slot(...NO_ROOT_MOTION) : input.travel;
    const out = node.poseOutput({ timing: timingOf(input), travel, over: input });
    const isOn = node.input("activate");
    const character = new Placement(node);
    const activator = { link: out, isOn, weights, strengths: new Float64Array(weights.length), character };
    rig.drives.activators.push(activator);
    const isSimulated = (state: State) => state[isOn] !== 0 && state[rig.answer] !== NOT_SIMULATED;
    return {
      advance: (state) => forwardRequest(state, input, out),
      collect:
        follow &&
        ((state) => (isSimulated(state) ? follow.write(state, travel) : copyRootMotion(state, travel, input.travel))),
      pose(state) {
        poses.copy(out.buffer, input.buffer);
        character.read(state);
        if (state[rig.isAiming] === 0) {
          if (isSimulated(state)) rig.shown.write(state, out.buffer, character, weights);
        } else if (state[isOn] !== 0) rig.drives.addTargets(state, activator, out.buffer);
      },
      guides(state) {
        if (!isShown(state, out)) return [];
        if (!isSimulated(state)) rig.frames.readFrames(out.buffer);
        return rig.guides(character).filter((_, body) => weights[body]! > 0);
      },
    };
  },
});
