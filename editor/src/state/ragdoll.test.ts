import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { setGround } from "@animgraph/pipeline/document/layout/ground.ts";
import { removeBody, setBodyKey } from "@animgraph/pipeline/document/edits/ragdoll.ts";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { conjugate, inspectBodies, inspectRagdoll, rotate } from "@animgraph/runtime/authoring";
import { MotionChecks } from "@animgraph/runtime/debug";
import { expect, test, vi } from "vitest";
import { loadCharacterFiles } from "../io/models/load-files.ts";
import { loadPhysics } from "./load-physics.ts";
import { terrains } from "./world/terrain.ts";
import { quickFixesFor } from "./quick-fixes/quick-fixes.ts";
import { openDocument } from "./testing/open-document.ts";
import { currentCharacter, currentModel, currentPlayer, currentProject, currentSource, edit } from "./workspace.ts";

const engine = vi.hoisted(() => ({ havok: undefined }));
vi.mock("@babylonjs/havok", async (original) => {
  const { default: load } = await original();
  return { default: async (options) => (engine.havok = await load(options)) };
});
const wasm = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
await loadCharacterFiles([new File([readFileSync("public/samples/mannequin.glb")], "hero.glb")]);
vi.stubGlobal("fetch", async () => new Response(wasm));
vi.stubGlobal("requestAnimationFrame", () => 1);
vi.stubGlobal("cancelAnimationFrame", () => {});
await loadPhysics();

const { clips, rootMotion } = JSON.parse(readFileSync("public/samples/locomotion.animgraph.json", "utf8"));
const WALK_SPEED = 1.4;
const GRAVITY = 9.81;

/** A walk that goes limp by a parameter, with its ragdoll fitted by the quick fix. A goal makes the world move with it. */
function open({ hasGoal = false } = {}) {
  const look = { type: "look-at", attributes: { node: "head" }, inputs: { pose: "Walk.pose", goalPos: [0, 1.6, 3] } };
  const nodes = {
    Parameters: { type: "parameters" },
    Walk: { type: "motion", attributes: { clips: [{ clip: "Walk" }] } },
    ...(hasGoal && { Look: look }),
    Limp: {
      type: "activate-ragdoll-joints",
      inputs: { pose: hasGoal ? "Look.pose" : "Walk.pose", activate: "Parameters.limp" },
    },
    Output: { type: "final-output", inputs: { pose: "Limp.pose" } },
  };
  const settings = { character: "hero.glb", clips, rootMotion, parameters: { limp: { type: "bool" } } };
  openDocument({ format: "animgraph", version: 1, ...settings, root: { type: "blend-tree", nodes } });
  const [warning] = currentProject().problems.getState().problems;
  quickFixesFor(warning, currentModel())[0].run();
  return currentPlayer();
}

function fall(player, frames) {
  player.step(40);
  player.setParameter("limp", true);
  player.step(frames);
}

const bodies = () => inspectBodies(currentSource().instance);
const isShin = ({ name }) => name === "shin.L";
const hips = () => bodies()[0].position;
const pose = () => [...currentSource().instance.localPose()];
const heldByHavok = () => engine.havok.HP_GetStatistics()[1].reduce((sum, count) => sum + count);

function centreOfMass() {
  const total = bodies().reduce((sum, { settings }) => sum + settings.mass, 0);
  return [0, 1, 2].map((axis) =>
    bodies().reduce((sum, { from, to, settings }) => sum + ((from[axis] + to[axis]) / 2) * (settings.mass / total), 0),
  );
}

test.each(["flat", "slope", "stairs"])("far into a walk, a limp body comes to lie on %s ground", (ground) => {
  const player = open();
  edit(setGround(ground));
  player.step(400, 0.1);
  fall(player, 300);
  const gaps = bodies().flatMap(({ from, to, radius }) =>
    [from, to].map(([, y, z]) => y - radius - terrains[ground].heightAt(z)),
  );
  expect(Math.abs(Math.min(...gaps))).toBeLessThan(0.03);
  expect(Math.max(...gaps)).toBeLessThan(0.55);
  const [{ x, z }, [hipsX, , hipsZ]] = [player.source.mover.stance, hips()];
  expect(z).toBeGreaterThan(50);
  expect(Math.hypot(x - hipsX, z - hipsZ)).toBeLessThan(0.02);
});

test.each([1 / 600, 1 / 144, 1 / 60, 1 / 10])("a tossed body flies by gravity, in updates of %f s", (dt) => {
  const player = open();
  fall(player, 2);
  const toss = bodies().map(({ name, settings }) => ({ joint: name, impulse: [0, 8 * settings.mass, 0] }));
  player.run.ragdoll.push(toss);
  const heights = [0, 1, 2].map(() => (player.step(Math.round(0.5 / dt), dt), centreOfMass()[1]));
  expect((heights[0] - 2 * heights[1] + heights[2]) / 0.5 ** 2 / -GRAVITY).toBeCloseTo(1, 1);
});

test.each([false, true])("a body keeps the walk's speed, and its place stops with it (goal: %s)", (hasGoal) => {
  const player = open({ hasGoal });
  expect(player.run.mover.surroundings.carriesWorld).toBe(hasGoal);
  fall(player, 2);
  const start = centreOfMass()[2];
  player.step(6);
  expect((centreOfMass()[2] - start) / 0.1).toBeGreaterThan(0.7 * WALK_SPEED);
  player.step(300);
  const { stance, viewYaw } = player.source.mover;
  player.step(60);
  expect(player.source.mover.stance.z).toBeCloseTo(stance.z, 1);
  // The walk is straight, so the view has had no reason to turn.
  expect(viewYaw).toBeCloseTo(0, 3);
});

test("the limits that are shown are those that physics keeps", () => {
  const player = open();
  fall(player, 1);
  edit(setBodyKey("shin.L", "limits", { ...bodies().find(isShin).settings.limits, bend: [70, 72], side: [10, 12] }));
  player.step(200);
  const { neutral, present } = bodies().find(isShin).limits;
  // A bend turns the bone's X about Y, toward −Z, and a turn to the side takes it toward +Y.
  const [x, y, z] = rotate(conjugate(neutral), rotate(present, [1, 0, 0]));
  expect(Math.abs((Math.atan2(-z, x) * 180) / Math.PI - 71)).toBeLessThan(3);
  expect(Math.abs((Math.asin(y) * 180) / Math.PI - 11)).toBeLessThan(3);
});

test("a restart falls the same way, and a past frame shows the recorded fall", () => {
  const player = open();
  fall(player, 25);
  const [midFall, frame] = [pose(), player.source.frame];
  player.step(100);
  player.goToFrame(frame);
  expect(pose()).toEqual(midFall);
  player.setParameter("limp", false);
  player.restart();
  fall(player, 25);
  expect(pose()).toEqual(midFall);
});

test("playing on from the middle of a fall keeps its place and speed", () => {
  const player = open();
  fall(player, 20);
  const [frame, start] = [player.source.frame, centreOfMass()];
  player.step(4);
  const first = centreOfMass();
  player.step(100);
  player.goToFrame(frame);
  player.playFromHere();
  player.step(4);
  const away = (from) => Math.hypot(...centreOfMass().map((part, axis) => part - from[axis]));
  expect(away(first)).toBeLessThan(0.2 * away(start));
});

test("a body lies on through an edit, and stands when its ragdoll is removed", () => {
  const player = open();
  fall(player, 200);
  const lying = hips();
  edit(setBodyKey("head", "mass", 4));
  player.step(5);
  expect(hips()).toEqual(lying.map((part) => expect.closeTo(part, 1)));
  edit(setSetting("ragdoll", undefined));
  player.step(1);
  expect(inspectRagdoll(player.source.instance)).toBeUndefined();
  currentProject().undo();
  player.step(1);
  expect(hips()[1]).toBeGreaterThan(0.8);
  player.step(200);
  expect(hips()[1]).toBeLessThan(0.4);
});

test("a node's preview falls by itself, and nothing stays in Havok once the project is closed", () => {
  openDocument({ format: "animgraph", version: 1, character: "hero.glb", root: { type: "blend-tree" } });
  const before = heldByHavok();
  const player = open();
  player.setParameter("limp", true);
  player.togglePreviewOf([...nodePaths(currentModel())].find(([, path]) => path === "Limp")[0]);
  player.step(200);
  expect(hips()[1]).toBeLessThan(0.4);
  player.endPreview();
  expect(hips()[1]).toBeGreaterThan(0.8);
  for (const change of [
    () => edit(removeBody("hand.L", currentCharacter().rig)),
    () => edit(setGround("stairs")),
    () => (player.goToFrame(12), player.playFromHere()),
    () => player.replayInputs(),
    () => player.restart(),
  ]) {
    player.step(10);
    change();
  }
  player.step(10);
  expect(heldByHavok()).toBeGreaterThan(before);
  open();
  expect(heldByHavok()).toBe(before);
});

test("the motion checks find nothing wrong with a limp body that is knocked about", () => {
  const player = open();
  fall(player, 120);
  for (const joint of ["foot.L", "hand.R", "hips"]) {
    player.run.ragdoll.push([{ joint, impulse: [40, 5, 0] }]);
    player.step(40);
  }
  const checks = new MotionChecks(player.source.recording, { feet: ["foot.L", "foot.R"] });
  checks.update();
  expect(checks.findings).toEqual([]);
});
