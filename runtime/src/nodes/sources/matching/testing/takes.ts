import { readFileSync } from "node:fs";
import { compileTolerant } from "../../../../authoring.ts";
import { readGltf } from "../../../../gltf/index.ts";
import { apart, worldPosition } from "../../../../testing/controllers.ts";
import { documentOf, positionOf, run } from "../../../../testing/graphs.ts";

export const mannequin = await readGltf(readFileSync("public/samples/mannequin.glb"));
const takes = await readGltf(readFileSync("public/samples/mannequin-takes.glb"));
export const files = { "takes.glb": takes };

const lefts = mannequin.joints.flatMap(({ name }) => (name.endsWith(".L") ? name : []));

export const LOOPS = ["Idle", "Walk", "Run"];
export const TAKES = takes.animations.map(({ name }) => name);
/** The mannequin's own loops. */
export const WALK = { speed: 1.4, duration: 32 / 30 };

export const matching = (clips, attributes = {}) => ({
  type: "motion-matching",
  attributes: {
    clips: clips.map((clip) => ({ clip })),
    hip: "hips",
    leftFoot: "foot.L",
    rightFoot: "foot.R",
    ...attributes,
  },
  inputs: Object.fromEntries(["velocity", "facing", "tag"].map((parameter) => [parameter, { parameter }])),
});

export const settingsWith = ({ clips, ...more } = {}) => ({
  rootMotion: { joint: "root" },
  mirror: { joints: Object.fromEntries(lefts.map((name) => [name, name.replace(".L", ".R")])) },
  parameters: { velocity: { type: "vector3" }, facing: { type: "vector3" }, tag: { type: "string" } },
  clips: { ...Object.fromEntries(TAKES.map((id) => [id, { file: "takes.glb" }])), ...clips },
  ...more,
});

export const matchingDocument = (clips, attributes, settings) =>
  documentOf({ out: matching(clips, attributes) }, settingsWith(settings));

export function playMatching(clips, attributes, settings, rig = mannequin) {
  const { graph, diagnostics } = compileTolerant(matchingDocument(clips, attributes, settings), rig, { files });
  return { graph, hero: graph.createInstance(), diagnostics, codes: diagnostics.map(({ code }) => code) };
}

/** The velocity in the world over two seconds, after three of a steady stick, and the way that it then faces. */
export function settle(hero, velocity, from) {
  hero.set("velocity", velocity);
  const settled = run(hero, 3, 1 / 60, from);
  const end = run(hero, 2, 1 / 60, settled);
  const [, y, , w] = end.r;
  return {
    ...end,
    velocity: end.t.map((part, axis) => (part - settled.t[axis]) / 2),
    facing: [2 * y * w, 0, 1 - 2 * y * y],
  };
}

/** A stick that changes every second and a half, through starts, turns, reversals and stops. */
export function stickAt(frame) {
  const hold = Math.floor(frame / 90);
  const speed = [1.3, 3, 0, 2, 1, 3.5, 0][hold % 7];
  return [speed * Math.sin(2.4 * hold), 0, speed * Math.cos(2.4 * hold)];
}

/** Plays on, placed as a game would. Counts the steps, and gives the furthest that a toe slides on the floor. */
export function walk(hero, seconds, from) {
  const floor = positionOf(playMatching([]).hero, "toe.L")[1] + 0.003;
  const landings = new Map();
  let [end, slide, steps] = [from, 0, 0];
  for (let frame = 0; frame < 60 * seconds; frame++) {
    end = run(hero, 1 / 60, 1 / 60, end);
    hero.place(end.t, end.r);
    for (const toe of ["toe.L", "toe.R"]) {
      const at = worldPosition(hero, toe, { ...end, s: 1 });
      if (at[1] > floor) steps += Number(landings.delete(toe));
      else if (landings.has(toe)) slide = Math.max(slide, apart(at, landings.get(toe)));
      else landings.set(toe, at);
    }
  }
  return { ...end, slide, steps };
}
