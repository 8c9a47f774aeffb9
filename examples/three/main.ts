import { linkToEditor } from "@animgraph/runtime/debug";
import { loadGraph, watchGraph } from "@animgraph/runtime/load";
import { bindModel } from "@animgraph/runtime/three";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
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
const model = bindModel(hero, await new GLTFLoader().parseAsync(character.bytes.buffer, ""));
stage.addCharacter(model.root);
stage.build(BLASTER, model.joint("hand.R"));

const input = new Input(canvas);
const camera = new FollowCamera();
const ripples = new Ripples();
const hud = new Hud();
const { position, rotation } = model.root;
// With the turn first, `rotation.y` is the heading all the way round.
rotation.order = "YXZ";

function step(dt: number) {
  const intent = input.read(dt);
  rotation.y = steer(hero, intent, rotation.y, dt);
  hero.update(dt);
  model.applyRootMotion();
  model.applyPose();
  keepClear(position);
  for (const { name } of hero.events) {
    // The live link may bring an event that this code has never heard of.
    if (!Object.hasOwn(EVENT_MARKS, name)) continue;
    const mark = EVENT_MARKS[name];
    ripples.add(mark, model.joint(mark.joint).getWorldPosition(new Vector3()));
  }
  ripples.advance(dt);
  camera.follow(position, intent, dt);
  hud.note(hero, dt);
}

runLoop(step, () => {
  stage.draw(camera, ripples.all);
  hud.draw(hero, position);
});
