import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { clipNodesBehind, makeClipsAdditive, subtractBindPose } from "./make-additive.ts";

const motion = (...clips) => ({ type: "motion", attributes: { clips: clips.map((clip) => ({ clip })) } });

function layered(pose1) {
  const layer = { type: "blend-two-additive", inputs: { pose1, pose2: "top.pose" } };
  const model = modelOf({ base: motion("Idle"), top: motion("Idle", "Wave"), layer });
  return { model, input: { node: idOf(model, "layer"), port: "pose2" } };
}

test("a clip that is also played as a full pose is copied, not changed", () => {
  const { model, input } = layered("base.pose");
  const { clips, root } = toDocument(makeClipsAdditive(input)(model));
  expect(clips).toEqual({ "Idle additive": { animation: "Idle", additive: "bind" }, Wave: { additive: "bind" } });
  expect(root.nodes).toMatchObject({ base: motion("Idle"), top: motion("Idle additive", "Wave") });
});

test("a node that feeds a full pose too can only be cured by subtracting", () => {
  const { model, input } = layered("top.pose");
  expect(clipNodesBehind(model, input)).toEqual([]);
  const { nodes } = toDocument(subtractBindPose(input, "subtract", "bind")(model)).root;
  expect(nodes.layer.inputs).toEqual({ pose1: "top.pose", pose2: "Pose Subtract.pose" });
  expect(nodes["Pose Subtract"].inputs).toEqual({ pose1: "top.pose", pose2: "Bind Pose.pose" });
});
