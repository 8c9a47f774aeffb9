import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { changeableClips, wireInto } from "./clip-uses.ts";
import { setAdditive, subtractReference } from "./make-additive.ts";

const motion = (...clips) => ({ type: "motion", attributes: { clips: clips.map((clip) => ({ clip })) } });

function layered(pose1, more = {}) {
  const layer = { type: "blend-two-additive", inputs: { pose1, pose2: "top.pose" } };
  const model = modelOf({ base: motion("Idle"), top: motion("Idle", "Wave"), layer, ...more });
  const input = { node: idOf(model, "layer"), port: "pose2" };
  return { model, input, uses: changeableClips(model, idOf(model, "top"), wireInto(model, input)) };
}

const fromIdle = () => ({ clip: "Idle" });

test("a clip that is also played as a full pose is copied, not changed", () => {
  const { model, uses } = layered("base.pose");
  const { clips, root } = toDocument(setAdditive(uses, fromIdle, [])(model));
  expect(clips).toEqual({
    "Idle additive": { animation: "Idle", additive: fromIdle() },
    Wave: { additive: fromIdle() },
  });
  expect(root.nodes).toMatchObject({ base: motion("Idle"), top: motion("Idle additive", "Wave") });
});

test("a clip that a referenced graph may play is copied, under a name that hides no animation", () => {
  const { model, uses } = layered("base.pose", { other: { type: "reference" } });
  const { clips } = toDocument(setAdditive(uses, fromIdle, ["Wave additive"])(model));
  expect(Object.keys(clips)).toEqual(["Idle additive", "Wave additive 2"]);
});

test("a node that feeds a full pose too can only be fixed by subtracting", () => {
  const { model, input, uses } = layered("top.pose");
  expect(uses).toBeUndefined();
  const { nodes } = toDocument(subtractReference(input, "Idle", "subtract", "reference")(model)).root;
  expect(nodes.layer.inputs).toEqual({ pose1: "top.pose", pose2: "Pose Subtract.pose" });
  expect(nodes["Pose Subtract"].inputs).toEqual({ pose1: "top.pose", pose2: "Motion.pose" });
  expect(nodes.Motion.attributes).toEqual({ clips: [{ clip: "Idle" }], playSpeed: 0, emitEvents: false });
});
