import { readFileSync } from "node:fs";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test, vi } from "vitest";
import { modelOf } from "../project/document.ts";
import { Player } from "./player.ts";

vi.stubGlobal("requestAnimationFrame", () => 1);
vi.stubGlobal("cancelAnimationFrame", () => {});
const rig = await readGltf(readFileSync("public/samples/mannequin.glb"));
const takes = await readGltf(readFileSync("public/samples/mannequin-takes.glb"));
const names = takes.animations.map(({ name }) => name);

/** The LookAt has a goal, for which playing in place would otherwise carry the world along. */
const model = modelOf({
  format: "animgraph",
  version: 1,
  rootMotion: { joint: "root" },
  clips: Object.fromEntries(names.map((name) => [name, { file: "takes.glb" }])),
  parameters: { velocity: { type: "vector3" } },
  root: {
    type: "blend-tree",
    nodes: {
      params: { type: "parameters" },
      match: {
        type: "motion-matching",
        attributes: { clips: names.map((clip) => ({ clip })), leftFoot: "foot.L", rightFoot: "foot.R" },
        inputs: { velocity: "params.velocity" },
      },
      look: { type: "look-at", attributes: { node: "head" }, inputs: { pose: "match.pose" } },
      output: { type: "final-output", inputs: { pose: "look.pose" } },
    },
  },
});

test.each([
  ["nothing", () => {}],
  ["toggling root motion", (player) => player.toggleRootMotion()],
  ["a restart", (player) => player.restart()],
  ["other ground", (player) => player.load({ ...model, layout: { ground: "slope" } }, rig, false)],
  ["playing on from the past", (player) => [player.goToFrame(20), player.playFromHere(), player.pause()]],
])("in place, a steered character keeps to its direction in the world after %s", (_, disturb) => {
  const player = new Player(() => ({ nodes: [], graphs: {}, files: { "takes.glb": takes } }), model, rig);
  player.setParameter("velocity", [1.4, 0, 0]);
  player.step(90);
  disturb(player);
  player.step(120);
  const from = player.source.mover.stance;
  player.step(60);
  const to = player.source.mover.stance;
  expect(Math.hypot(to.x - from.x - 1.4, to.z - from.z)).toBeLessThan(0.15 * 1.4);
});
