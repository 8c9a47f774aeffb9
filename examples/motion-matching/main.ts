import { inspectMatching, linkToEditor } from "@animgraph/runtime/debug";
import { loadGraph, watchGraph } from "@animgraph/runtime/load";
import { bindModel } from "@animgraph/runtime/three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { FollowCamera } from "../shared/follow-camera.ts";
import { runLoop } from "../shared/loop.ts";
import { addPanels } from "../shared/panels.ts";
import { keepClear } from "../shared/scenery.ts";
import { Stage } from "../three/stage.ts";
import { Controls } from "./controls.ts";
import type { Names } from "./motion-matching.animgraph.d.ts";
import { PathMarks } from "./path-marks.ts";

const COLOURS = { wanted: "#ff9d2e", matched: "#38d6ff" };

const canvas = document.querySelector("canvas")!;
const stage = new Stage(canvas);

if (import.meta.env.DEV) linkToEditor();
const load = import.meta.env.DEV ? watchGraph : loadGraph;
const { graph, character } = await load<Names>("../../public/samples/motion-matching.animgraph.json");
const hero = graph.createInstance();
const model = bindModel(hero, await new GLTFLoader().parseAsync(character.bytes.buffer, ""));
stage.addCharacter(model.root);

const controls = new Controls(canvas);
const camera = new FollowCamera(0.8);
const [wantedPath, matchedPath] = [new PathMarks(COLOURS.wanted, 1.3), new PathMarks(COLOURS.matched, 0.8)];
stage.scene.add(wantedPath, matchedPath);

const addReading = addPanels([
  [["W", "A", "S", "D"], "or left stick to move"],
  [["Shift"], "Run"],
  [["P"], "or Y to toggle paths"],
  [["←", "→"], "drag or right stick to look"],
]);
const readings = {
  take: addReading("Take"),
  time: addReading("Time"),
  wanted: addReading("Wanted"),
  matched: addReading("Matched"),
  position: addReading("Position"),
};
readings.wanted.style.color = COLOURS.wanted;
readings.matched.style.color = COLOURS.matched;

const { position } = model.root;
let speed = 0;

function step(dt: number) {
  controls.read(dt);
  // The game only asks for a velocity. Root motion moves and turns the character.
  hero.set("velocity", controls.velocity.toArray());
  hero.update(dt);
  model.applyRootMotion();
  keepClear(position);
  model.applyPose();
  camera.follow(position, controls.look, dt);
  if (dt > 0) speed = Math.hypot(...hero.rootMotion.t) / dt;
}

function draw() {
  const match = inspectMatching(hero, "Match");
  const shown = controls.showsPaths ? match : undefined;
  wantedPath.show(shown?.wantedPath);
  matchedPath.show(shown?.matchedPath);
  stage.draw(camera);

  const playing = match?.playing;
  readings.take.textContent = playing?.clip ?? "";
  readings.time.textContent = playing ? `${playing.mirrored ? "mirrored, " : ""}${playing.time.toFixed(1)} s` : "";
  readings.wanted.textContent = `${controls.velocity.length().toFixed(1)} m/s`;
  readings.matched.textContent = `${speed.toFixed(1)} m/s`;
  readings.position.textContent = `${position.x.toFixed(2)}, ${position.z.toFixed(2)}`;
}

runLoop(step, draw);
