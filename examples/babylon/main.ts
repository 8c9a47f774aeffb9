import { bindModel } from "@animgraph/runtime/babylon";
import { linkToEditor } from "@animgraph/runtime/debug";
import { loadGraph, watchGraph } from "@animgraph/runtime/load";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { steer } from "../shared/controller.ts";
import { FollowCamera } from "../shared/follow-camera.ts";
import { Hud } from "../shared/hud.ts";
import { Input } from "../shared/input.ts";
import { runLoop } from "../shared/loop.ts";
import { EVENT_MARKS, Ripples } from "../shared/ripples.ts";
import { BLASTER, keepClear } from "../shared/scenery.ts";
import type { Names } from "../shared/third-person.animgraph.d.ts";
import { Stage } from "./stage.ts";

const canvas = document.querySelector("canvas")!;
const stage = new Stage(canvas);

if (import.meta.env.DEV) linkToEditor();
const load = import.meta.env.DEV ? watchGraph : loadGraph;
const { graph, character } = await load<Names>("../../public/samples/third-person.animgraph.json");
const hero = graph.createInstance();
const model = bindModel(hero, await ImportMeshAsync(character.bytes, stage.scene, { pluginExtension: ".glb" }));
stage.addCharacter(model.root);
stage.build(BLASTER, model.joint("hand.R"));

const input = new Input(canvas);
const camera = new FollowCamera();
const ripples = new Ripples();
const hud = new Hud();
const { position } = model.root;
const rotation = (model.root.rotationQuaternion = Quaternion.Identity());

function step(dt: number) {
  const intent = input.read(dt);
  Quaternion.RotationYawPitchRollToRef(steer(hero, intent, rotation.toEulerAngles().y, dt), 0, 0, rotation);
  hero.update(dt);
  model.applyRootMotion();
  model.applyPose();
  keepClear(position);
  for (const { name } of hero.events) {
    // The live link may bring an event that this code has never heard of.
    if (!Object.hasOwn(EVENT_MARKS, name)) continue;
    const mark = EVENT_MARKS[name];
    ripples.add(mark, model.joint(mark.joint).computeWorldMatrix(true).getTranslation());
  }
  ripples.advance(dt);
  camera.follow(position, intent, dt);
  hud.note(hero, dt);
}

await stage.scene.whenReadyAsync();
runLoop(step, () => {
  stage.draw(camera, ripples.all);
  hud.draw(hero, position);
});
