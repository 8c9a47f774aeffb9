import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fitGraph } from "@animgraph/runtime/fit";
import { readGltfWithBounds } from "@animgraph/runtime/gltf";
import { loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { playingAll } from "../../bench/packing/graphs.ts";
// oxlint-disable-next-line no-restricted-imports -- A test helper, which itself uses only what a game can.
import { gapsBetween } from "../../runtime/src/fit/testing/gaps.ts";
import { secondsToStand, steadyErrors, steer, stickScript } from "../samples/testing/stick-trial.ts";
import { project } from "./testing/run.ts";

const shared = (path) => resolve("../shared/samples", path);
const bodies = await Promise.all(
  ["characters/vrm/Crimsom.vrm", "strangers/human-sintel.glb"].map((path) =>
    readGltfWithBounds(readFileSync(shared(path))),
  ),
);

/** In millimetres: four times the packing error. */
const ALLOWED = 4;

/** For each body, the gaps between the two graphs once they are fitted to it. */
async function fittedGaps(paths, play) {
  const loaded = await Promise.all(paths.map((path) => loadGraph(path)));
  const gaps = [];
  for (const body of bodies) {
    const [exact, packed] = await Promise.all(loaded.map((each) => fitGraph(each, body)));
    expect(packed.warnings.map(({ code }) => code)).toEqual(exact.warnings.map(({ code }) => code));
    gaps.push(gapsBetween([exact.graph, packed.graph], play));
  }
  return gaps;
}

const MATCHING = "motion-matching.animgraph.json";
const samples = readdirSync("public/samples").filter((name) => name.endsWith(".animgraph.json") && name !== MATCHING);

test.each(samples)("%s fits other bodies as it does unpacked", async (name) => {
  const { run, path } = project();
  const source = resolve("public/samples", name);
  expect(run(`pack ${source} --out game`).status).toBe(0);
  const parameters = Object.entries(JSON.parse(readFileSync(source, "utf8")).parameters ?? {});
  function direct(hero, frame) {
    for (const [index, [parameter, { type, min = 0, max = 1 }]] of frame % 40 === 0 ? parameters.entries() : []) {
      const share = ((frame / 40) * Math.sqrt(index + 2.1)) % 1;
      if (type === "float") hero.set(parameter, min + share * (max - min));
      if (type === "bool" || type === "trigger") hero.set(parameter, share > (parameter === "grounded" ? 0.2 : 0.7));
    }
  }
  for (const gaps of await fittedGaps([source, path(`game/${name}`)], { frames: 1200, direct })) {
    // A blend of rotations that pass half a turn apart changes sides, which may come one frame later.
    const lasting = gaps.slice(1).map((gap, frame) => Math.min(gap, gaps[frame]));
    expect(Math.max(...lasting)).toBeLessThan(ALLOWED);
  }
});

// Fitted takes are measured afresh, and the least difference leads to other frames. So these are judged by where they go.
test("packed takes that are fitted to other bodies follow the stick", async () => {
  const { run, path } = project();
  expect(run(`pack ${resolve("public/samples", MATCHING)} --out game`).status).toBe(0);
  const packed = await loadGraph(path(`game/${MATCHING}`));
  for (const body of bodies) {
    const { graph, warnings } = await fitGraph(packed, body);
    expect(warnings).toEqual([]);
    const script = stickScript(1.1, 2.8);
    const holds = steer(graph, script);
    const errors = script.flatMap((hold, at) =>
      hold.speed > 0 && !hold.turnRate ? steadyErrors(hold, holds[at]) : [],
    );
    expect(Math.max(...errors.map(({ speed }) => speed))).toBeLessThan(0.15);
    expect(Math.max(...errors.flatMap(({ course, facing }) => [course, facing]))).toBeLessThan(10);
    expect(Math.max(...holds.filter((_, at) => script[at].speed === 0).map(secondsToStand))).toBeLessThan(1.5);
  }
});

const LIBRARY = "characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf";

test.each([
  ["own clips", ["characters/kaykit-knight/Knight.glb"]],
  ["root motion in the hips", ["strangers/mannequiny-0.3.0.glb"]],
  ["borrowed clips on short legs", ["characters/kaykit-knight/Knight.glb", LIBRARY]],
  ["borrowed clips", ["strangers/lumberjack.glb", LIBRARY]],
])("a graph with %s mostly does too", async (_name, models) => {
  const { run, path, read } = project();
  run(`init ${models.map(shared).join(" ")} --out hero.json`);
  const settings = JSON.parse(read("hero.json"));
  const own = (await loadGraph(path("hero.json"))).graph.rig.animations.map(({ name }) => name);
  const all = models[1] ? Object.keys(settings.clips) : own;
  const names = all.filter((name, at) => at % Math.ceil(all.length / 15) === 0 || name.endsWith("_RM"));
  const { root } = playingAll({ animations: names.map((name) => ({ name })) });
  writeFileSync(path("hero.json"), JSON.stringify({ ...settings, root }));
  expect(run("pack hero.json --out game").status).toBe(0);
  const direct = (hero, frame) => frame % 80 === 0 && hero.switchTo(String(frame / 80));
  const paths = [path("hero.json"), path("game/hero.json")];
  // Retargeting decides at each key whether a foot is planted, and the packing error can tip that in a shuffling step.
  for (const gaps of await fittedGaps(paths, { frames: 80 * names.length, direct }))
    expect(gaps.filter((gap) => gap < ALLOWED).length / gaps.length).toBeGreaterThan(0.8);
});
