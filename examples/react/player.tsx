import { useAnimGraph } from "@animgraph/runtime/react";
import { createPortal, useThree } from "@react-three/fiber";
import { useEffect, useState } from "react";
import { MathUtils } from "three";
import { steer } from "../shared/controller.ts";
import { FollowCamera } from "../shared/follow-camera.ts";
import type { Hud } from "../shared/hud.ts";
import type { Input } from "../shared/input.ts";
import { BLASTER } from "../shared/scenery.ts";
import type { Names } from "../shared/third-person.animgraph.d.ts";
import type { Capsule } from "./physics.ts";
import { Solids } from "./stage.tsx";

const GRAPH = "../../public/samples/third-person.animgraph.json";
/** How quickly the body closes the gap to a capsule that has jumped up or down a step, per second. */
const STEP_SMOOTHING = 16;

interface Props {
  readonly input: Input;
  readonly capsule: Capsule;
  readonly hud: Hud;
  /** Where to show how high the feet are. */
  readonly height: HTMLElement;
}

export function Player({ input, capsule, hud, height }: Props) {
  const camera = useThree((state) => state.camera);
  const [view] = useState(() => new FollowCamera(0.8));
  const { instance: hero, model } = useAnimGraph<Names>(GRAPH, { rootMotion: false, beforeUpdate, afterUpdate });

  function beforeUpdate(seconds: number) {
    const { position, rotation } = model.root;
    const intent = input.read(seconds);
    rotation.set(0, steer(hero, intent, rotation.y, seconds), 0);
    hero.set("grounded", !capsule.isFalling);
    view.follow(position, intent, seconds);
  }

  // Root motion says where the character wants to go, and Rapier says how far it gets.
  function afterUpdate(seconds: number) {
    const { position } = model.root;
    if (hero.events.some(({ name }) => name === "takeOff")) capsule.jump();
    const { x, y, z } = capsule.move(model.readRootMotion().translation, seconds);
    // The Jump clip has its flight in the pose, so the model must not rise a second time.
    const base = y - capsule.jumpHeight;
    position.set(x, capsule.isFalling ? base : MathUtils.damp(position.y, base, STEP_SMOOTHING, seconds), z);

    const { eye, target } = view;
    camera.position.set(eye[0], eye[1] + position.y, eye[2]);
    camera.lookAt(target[0], target[1] + position.y, target[2]);
    hud.note(hero, seconds);
    hud.draw(hero, position);
    height.replaceChildren(`${Math.abs(position.y + capsule.jumpHeight).toFixed(1)} m`);
  }

  useEffect(() => {
    model.root.traverse((part) => (part.castShadow = true));
    document.body.ariaBusy = "false";
  }, [model]);

  return <primitive object={model.root}>{createPortal(<Solids solids={BLASTER} />, model.joint("hand.R"))}</primitive>;
}
