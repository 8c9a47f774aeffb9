import { Document, NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { about } from "../../runtime/src/testing/pose-model.ts";
import { makeStrider } from "../../runtime/src/testing/striders.ts";
import { animgraph } from "./testing/run.ts";

function glbOf({ joints }) {
  const model = new Document();
  const [scene, skin] = [model.createScene(), model.createSkin()];
  for (const { name, parent, bind } of joints) {
    const node = model.createNode(name).setTranslation(bind.t).setRotation(bind.r);
    (skin.listJoints()[parent] ?? scene).addChild(node);
    skin.addJoint(node);
  }
  return new NodeIO().writeBinary(model);
}

test("validate warns of a character that faces backward, until `facing` says so", async () => {
  const model = await glbOf(makeStrider({ armature: about("y", 180) }));
  const nodes = { pose: { type: "bind-pose" }, out: { type: "final-output", inputs: { pose: "pose.pose" } } };
  const validate = (facing) => {
    const document = {
      format: "animgraph",
      version: 1,
      character: "away.glb",
      facing,
      root: { type: "blend-tree", nodes },
    };
    return animgraph("validate g.json", { "away.glb": model, "g.json": JSON.stringify(document) });
  };
  expect(validate("+z")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/warning.*faces backward.*Set Facing to -z/),
  });
  expect(validate("-z")).toMatchObject({ status: 0, stderr: "" });
});
