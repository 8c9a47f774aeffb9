import { defineNode } from "../../graph/definition.ts";
import { passThrough } from "../../graph/poses/pass-through.ts";
import { lineage } from "../../rig/model-space.ts";
import { controller, fullPoseInput, requiredJoint } from "./kit/controller.ts";
import { Reach, reachFields, reachPorts } from "./kit/reach.ts";
import { solveTwoBones } from "./kit/two-bones.ts";

export const twoLinkIk = defineNode({
  type: "two-link-ik",
  name: "TwoLink IK",
  tab: "Controllers",
  help: "Bends an arm or a leg so that its end reaches a goal.",
  subtitle: "{endNode}",
  canDisable: true,
  bypass: "pose",
  attributes: reachFields,
  ports: ({ attributes }) => reachPorts(attributes, [0, -1, 0]),
  build(node) {
    const input = fullPoseInput(node);
    const end = requiredJoint(node, "endNode");
    const joints = end === undefined ? [] : lineage(node.rig, end).slice(0, 3).reverse();
    if (end !== undefined && joints.length < 3)
      node.warn("bad-chain", ["endNode"], "This joint has no grandparent to bend. Choose a hand or a foot.");
    const reach = joints.length === 3 ? new Reach(node, joints, "local") : undefined;
    if (!input || !reach) return passThrough(node, node.poseInput("pose"));

    const [upper, middle] = [reach.chain[0]!, reach.chain[1]!];
    const bendsAsInput = node.attributes.extractBendDir && node.attributes.bendDirNode === "";
    return controller(node, input, {
      solve(state, pose) {
        if (!reach.begin(state, pose)) return;
        if (bendsAsInput) reach.bend.subtract(middle.position, upper.position);
        solveTwoBones(upper, middle, reach.tip, reach.target, reach.bend);
        reach.finish(pose);
      },
      guides: (state) => reach.guides(state),
    });
  },
});
