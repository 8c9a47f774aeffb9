import { loadGraph, watchGraph } from "@animgraph/runtime/load";
import { bindModel } from "@animgraph/runtime/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { BARRIER_SOLIDS } from "../combat/barrier.ts";
import type { Names } from "../combat/combat.animgraph.d.ts";
import { Duel } from "../combat/duel.ts";
import { DUMMY_COLOUR, play } from "../combat/play.ts";
import { Stage } from "../three/stage.ts";
import { createPhysics } from "./physics.ts";

const canvas = document.querySelector("canvas")!;
const stage = new Stage(canvas);
stage.build(BARRIER_SOLIDS, stage.scene);

const load = import.meta.env.DEV ? watchGraph : loadGraph;
const { graph, character } = await load<Names>("../../public/samples/combat.animgraph.json");
const duel = new Duel(graph, createPhysics());
const actors = await Promise.all(
  [duel.hero, duel.dummy].map(async (fighter) => {
    const model = bindModel(fighter.animation, await new GLTFLoader().parseAsync(character.bytes.buffer, ""));
    stage.addCharacter(model.root, fighter === duel.dummy ? DUMMY_COLOUR : undefined);
    return { fighter, model, redrawTrail: stage.addRibbon(fighter.trail) };
  }),
);

play(duel, canvas, (view) => {
  for (const { fighter, model, redrawTrail } of actors) {
    model.root.position.set(fighter.x, 0, fighter.z);
    model.root.rotation.set(0, fighter.heading, 0);
    model.applyPose();
    redrawTrail();
  }
  stage.draw(view, duel.ripples.all);
});
