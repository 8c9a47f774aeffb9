import { steer } from "../shared/controller.ts";
import { FollowCamera } from "../shared/follow-camera.ts";
import { Hud } from "../shared/hud.ts";
import { Input } from "../shared/input.ts";
import { runLoop } from "../shared/loop.ts";
import { keepClear } from "../shared/scenery.ts";
import { Stage } from "../three/stage.ts";
import { type Avatar, createAvatar } from "./avatar.ts";
import { loadExpressiveGraph } from "./graph.ts";
import { onAvatarFile } from "./picker.ts";

const canvas = document.querySelector("canvas")!;
const stage = new Stage(canvas);
// The camera starts in front of the avatar, on the side that the sun lights.
const input = new Input(canvas, 0.3);
let heading = Math.PI;
const camera = new FollowCamera(-0.6);
const hud = new Hud();
const expression = hud.addReading("Expression");

const loaded = await loadExpressiveGraph();
let avatar = show(await createAvatar(loaded, loaded.character.bytes.buffer));

function show(next: Avatar): Avatar {
  stage.addCharacter(next.model.root);
  if (next.vrm?.lookAt) next.vrm.lookAt.target = stage.camera;
  return next;
}

onAvatarFile(async (bytes) => {
  const next = await createAvatar(loaded, bytes);
  next.model.root.position.copy(avatar.model.root.position);
  avatar.dispose();
  avatar = show(next);
});

function step(dt: number) {
  const { hero, model, vrm } = avatar;
  const intent = input.read(dt);
  heading = steer(hero, intent, heading, dt);
  model.root.rotation.set(0, heading, 0);
  hero.update(dt);
  model.applyRootMotion();
  keepClear(model.root.position);
  model.applyPose();
  vrm?.update(dt);
  camera.follow(model.root.position, intent, dt);
  hud.note(hero, dt);
}

runLoop(step, () => {
  const { hero, model, vrm } = avatar;
  stage.draw(camera);
  hud.draw(hero, model.root.position);
  const shown = vrm?.expressionManager?.expressions.find(({ weight }) => weight > 0.5);
  expression.textContent = shown?.expressionName ?? "none";
});
