import { field } from "../../format/fields/fields.ts";
import { defineNode, type NodeBuilder } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { lineage } from "../../rig/model-space.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { ORIGIN } from "./kit/geometry.ts";
import { Hinge } from "./kit/hinge.ts";
import { type Limb, limbOf, skipTwistJoints } from "./kit/limb.ts";
import { Reach, reachFields, reachPorts } from "./kit/reach.ts";
import { solveTwoBones } from "./kit/two-bones.ts";

const attributes = {
  ...reachFields,
  rootNode: field.reference("Root Node", "The upper arm or thigh. With none, it is found from the end node.", "joint"),
  middleNode: field.reference("Middle Node", "The elbow or knee. With none, it is found too.", "joint"),
  skipTwistJoints,
  hinge: field.boolean(
    "Hinge",
    "Rolls the upper bone, so that the elbow or knee turns about one axis. Off, each bone takes the shortest turn, as in O3DE.",
    true,
  ),
};

function chosenLimb(node: NodeBuilder): Limb | undefined {
  const end = requiredJoint(node, "endNode");
  if (end === undefined) return undefined;
  if (lineage(node.rig, end).length >= 3)
    return limbOf(node, { end, upperAttribute: "rootNode", middleAttribute: "middleNode" });
  node.warn("bad-chain", ["endNode"], "This joint has no grandparent to bend. Choose a hand or a foot.");
  return undefined;
}

/** Whether the elbow or knee is to stay on the side that the input pose has it on. */
function bendsAsInput(node: NodeBuilder<typeof attributes>, limb: Limb): boolean {
  const { extractBendDir, bendDirNode, hinge } = node.attributes;
  if (extractBendDir) return bendDirNode === "" || (hinge && bendDirNode === node.rig.joints[limb.middle]!.name);
  // Bend Dir is down by default, which lies along a leg, and would spin its knee round.
  return hinge && limb.isLeg && !node.isWired("bendDir");
}

export const twoLinkIk = defineNode({
  type: "two-link-ik",
  name: "TwoLink IK",
  tab: "Controllers",
  keywords: ["two bone", "two bone IK", "limb IK", "arm", "reach"],
  help: "Bends an arm or a leg so that its end reaches a goal.",
  subtitle: "{endNode}",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: ({ attributes: values }) => reachPorts(values, [0, -1, 0]),
  build(node) {
    const input = fullPoseInput(node);
    const limb = chosenLimb(node);
    const reach = limb && new Reach(node, [limb.upper, limb.middle, limb.end], "local");
    if (!input || !limb || !reach) return passThrough(node, node.poseInput("pose"));

    const [upper, middle] = [reach.chain[0]!, reach.chain[1]!];
    const hinge = node.attributes.hinge ? new Hinge(upper, middle, reach.end, limb.fold) : undefined;
    const asInput = bendsAsInput(node, limb);
    return controller(node, input, {
      solve(state, pose) {
        if (!reach.begin(state, pose)) return;
        const { tip, target, bend } = reach;
        if (asInput && !hinge) bend.subtract(middle.position, upper.position);
        do {
          if (hinge) hinge.solve(tip, target, asInput ? ORIGIN : bend);
          else solveTwoBones(upper, middle, tip, target, bend);
        } while (reach.aimAgain());
        reach.finish(pose);
      },
      guides: (state) => reach.guides(state),
    });
  },
});
