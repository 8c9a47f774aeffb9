import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { expect, onTestFinished, test } from "vitest";
import { GroundShadow } from "./ground-shadow.ts";

test("the shadow lets go of a former character's meshes", () => {
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  const shadow = new GroundShadow(scene, () => {});
  const [former, present] = [new Mesh("former", scene), new Mesh("present", scene)];
  shadow.setCasters([former]);
  shadow.setCasters([present]);
  former.dispose();
  const held = scene.materials.flatMap((material) => material.getBindedMeshes());
  expect(held.map(({ name }) => name)).toEqual(["present"]);
});
