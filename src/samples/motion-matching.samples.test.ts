import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { inspectNode } from "@animgraph/runtime/authoring";
import { inspectMatching } from "@animgraph/runtime/debug";
import { compileLinked, loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import {
  fastestTurns,
  secondsToStand,
  slidesOf,
  soleOf,
  steadyErrors,
  steer,
  stickScript,
} from "./testing/stick-trial.ts";
import { project } from "../cli/testing/run.ts";

const takes = resolve("../shared/samples/mocap/locomotion");
const characters = {
  mannequin: resolve("public/samples/mannequin.glb"),
  Quaternius: resolve("../shared/samples/characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf"),
};

/** In degrees a frame. Fingers that a take holds still do turn a little on the way to its mirror image. */
const STILL = 0.5;

const bodyOf = ({ skeletons }) => Object.values(skeletons)[0];

const playing = (document, node) => ({
  ...document,
  parameters: { velocity: { type: "vector3" } },
  root: { type: "blend-tree", nodes: { node, out: { type: "final-output", inputs: { pose: "node.pose" } } } },
});

function matching(document) {
  const { hips, feet } = bodyOf(document);
  const clips = Object.keys(document.clips).map((clip) => ({ clip }));
  const attributes = { clips, hip: hips, leftFoot: feet[0], rightFoot: feet[1] };
  return playing(document, { type: "motion-matching", attributes, inputs: { velocity: { parameter: "velocity" } } });
}

/** Each joint's fastest turn in a 60th of a second, in any take as a Motion node plays it, or in its mirror image. */
function turnsInTakes({ graph: { rig }, sources }, document) {
  const names = rig.joints.map(({ name }) => name);
  const pairs = Object.entries(document.mirror.joints).flatMap((pair) => [pair, pair.toReversed()]);
  const partners = new Map(pairs.map((pair) => pair.map((name) => names.indexOf(name))));
  const turns = names.map(() => 0);
  for (const clip of Object.keys(document.clips)) {
    const motion = { type: "motion", attributes: { clips: [{ clip }], loop: false } };
    const graph = compileLinked(playing(document, motion), rig, { files: sources.files });
    const [samples] = steer(graph, [
      { seconds: inspectNode(graph.createInstance(), "node").duration, speed: 0, heading: 0 },
    ]);
    for (const [joint, turn] of fastestTurns(samples, names.indexOf(bodyOf(document).hips)).entries())
      for (const each of [joint, partners.get(joint) ?? joint]) turns[each] = Math.max(turns[each], turn);
  }
  return turns;
}

function expectToFollowTheStick(loaded, document, allowedTurns) {
  const { graph, warnings } = loaded;
  expect(warnings).toEqual([]);
  const resting = compileLinked(playing(document, { type: "bind-pose" }), graph.rig, { files: loaded.sources.files });
  const rest = resting.createInstance().modelMatrices();
  const { joints } = graph.rig;
  const feet = bodyOf(document).feet.map((name) => {
    const ankle = joints.findIndex((joint) => joint.name === name);
    return [ankle, joints.findIndex(({ parent }) => parent === ankle)];
  });

  for (const [walk, run] of [
    [1.3, 3],
    [1, 2.5],
  ]) {
    const script = stickScript(walk, run);
    const frames = [];
    const holds = steer(graph, script, 60, (hero) => {
      const { clip, time, mirrored } = inspectMatching(hero, "node").playing;
      frames.push(`${clip} ${mirrored} ${Math.floor(time * 30)}`);
    });
    const stops = holds.filter((_, at) => script[at].speed === 0);
    expect.soft(Math.max(...stops.map(secondsToStand))).toBeLessThan(1.5);
    for (const [at, hold] of script.entries()) {
      if (hold.speed === 0 || hold.turnRate) continue;
      const errors = steadyErrors(hold, holds[at]);
      expect.soft(errors.speed).toBeLessThan(0.15);
      expect.soft(Math.max(errors.course, errors.facing)).toBeLessThan(10);
    }
    const samples = holds.flat();
    const slides = feet.flatMap(([ankle, toe]) => slidesOf(samples, ankle, soleOf(rest, ankle, toe)));
    expect.soft(slides.length).toBeGreaterThan(120);
    expect.soft(Math.max(...slides)).toBeLessThan(0.03);
    const turns = fastestTurns(
      samples,
      joints.findIndex(({ name }) => name === bodyOf(document).hips),
    );
    expect
      .soft(
        joints.filter((_, joint) => turns[joint] > 1.5 * Math.max(STILL, allowedTurns[joint])).map(({ name }) => name),
      )
      .toEqual([]);
    // Two seconds of a take are 60 frames, and 39 at the slowest rate.
    const variety = frames.slice(120).map((_, at) => new Set(frames.slice(at, at + 120)).size);
    expect.soft(Math.min(...variety)).toBeGreaterThan(36);
  }
}

/** The takes in pieces of two seconds, which start in mid-stride, anywhere and facing any way. */
function inPieces(document) {
  const lengths = { Walk2: 91, WalkStopTurn1: 62, Run1: 46, Jog1: 60, WalkPivotTurn1: 44, RunPivotTurn1: 25 };
  const pieces = Object.entries(lengths).flatMap(([id, seconds]) =>
    Array.from({ length: Math.floor(seconds / 5) }, (_, at) => {
      const end = seconds - 5 * at;
      return [`${id} ${at}`, { ...document.clips[id], animation: 0, trim: { start: end - 2, end } }];
    }),
  );
  return { ...document, clips: Object.fromEntries(pieces) };
}

test.each(Object.keys(characters))("captured takes follow a stick on the %s", { timeout: 600_000 }, async (name) => {
  const { run, path, read } = project();
  expect(run(`init ${characters[name]} ${takes} --out takes.json`).status).toBe(0);
  const document = JSON.parse(read("takes.json"));
  const load = (each) => loadGraph(matching(each), { url: path("takes.json") });
  const whole = await load(document);
  const turns = turnsInTakes(whole, document);
  expectToFollowTheStick(whole, document, turns);
  const pieces = inPieces(document);
  expectToFollowTheStick(await load(pieces), pieces, turns);

  writeFileSync(path("hero.json"), JSON.stringify(matching(document)));
  expect(run("pack hero.json --out game").status).toBe(0);
  const sizes = readdirSync(path("game")).map((file) => gzipSync(readFileSync(path(`game/${file}`))).length);
  expect.soft(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2e6);
  const [exact, packed] = await Promise.all(
    ["hero.json", "game/hero.json"].map(async (file) => {
      const samples = steer((await loadGraph(path(file))).graph, stickScript(1.3, 3)).flat();
      return samples.map(({ x, z, heading, events }) => [x, z, heading, events]);
    }),
  );
  expect(packed).toEqual(exact);
});
