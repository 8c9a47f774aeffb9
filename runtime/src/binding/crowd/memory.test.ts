import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "vitest";
import { garbagePerCall } from "../../testing/allocation.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { crowdEngines } from "../testing/crowds.ts";
import { buildPorter } from "../testing/porter.ts";

const porter = await buildPorter();
const graph = compile(documentOf({ out: motion("Move") }, { rootMotion: { joint: "root" } }), await readGltf(porter));

test.each(crowdEngines.slice(1))(
  "members that walk through the levels of detail, or are culled, leave no garbage in $name",
  async (engine) => {
    const model = await engine.load(porter);
    const crowd = model.create(graph, { capacity: 6, detail: { distance: 1 } });
    const camera = model.makeCamera();
    for (let index = 0; index < 4; index++) crowd.add().position.z = 2 * index;
    const scene = camera.getScene?.();
    if (scene) new ShadowGenerator(16, new DirectionalLight("sun", new Vector3(0.3, -1, 0.2), scene));
    const second = model.makeCamera();
    second.position.z = -100;
    for (const z of [-50, -500]) Object.assign(crowd.add(), { travels: false }).position.z = z;
    crowd.setGround(({ from, point }) => {
      point.y = 0.001 * from.x;
      return true;
    });
    const frame = () => {
      crowd.update(1 / 60, camera);
      engine.drawWith(crowd, second);
    };
    expect(garbagePerCall(frame)).toBeLessThan(1);
  },
);
