import { bindModel } from "@animgraph/runtime/babylon";
import { loadGraph, watchGraph } from "@animgraph/runtime/load";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import loadHavok from "@babylonjs/havok";
import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { Stage } from "../babylon/stage.ts";
import { BARRIER_SOLIDS } from "../combat/barrier.ts";
import type { Names } from "../combat/combat.animgraph.d.ts";
import { Duel } from "../combat/duel.ts";
import { DUMMY_COLOUR, play } from "../combat/play.ts";
import { createPhysics } from "./physics.ts";

const canvas = document.querySelector("canvas")!;
const stage = new Stage(canvas);
stage.build(BARRIER_SOLIDS, null);

const load = import.meta.env.DEV ? watchGraph : loadGraph;
const { graph, character } = await load<Names>("../../public/samples/combat.animgraph.json");
const havok = await loadHavok({ locateFile: () => havokUrl });
const duel = new Duel(graph, createPhysics(stage.scene, havok));
const actors = await Promise.all(
  [duel.hero, duel.dummy].map(async (fighter) => {
    const loaded = await ImportMeshAsync(character.bytes, stage.scene, { pluginExtension: ".glb" });
    const model = bindModel(fighter.animation, loaded);
    stage.addCharacter(model.root, fighter === duel.dummy ? DUMMY_COLOUR : undefined);
    return { fighter, model, redrawTrail: stage.addRibbon(fighter.trail) };
  }),
);

await stage.scene.whenReadyAsync();
play(duel, canvas, (view) => {
  for (const { fighter, model, redrawTrail } of actors) {
    model.root.position.set(fighter.x, 0, fighter.z);
    model.root.rotationQuaternion = Quaternion.RotationYawPitchRoll(fighter.heading, 0, 0);
    model.applyPose();
    redrawTrail();
  }
  stage.draw(view, duel.ripples.all);
});
