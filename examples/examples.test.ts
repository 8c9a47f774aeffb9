import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inspectNode, writeDeclarations } from "@animgraph/runtime/authoring";
import { loadGraph } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import spring from "./custom-node/spring.ts";
import { HISTORY_TICKS, Player } from "./server/rollback.ts";
import { STANDING } from "./shared/controller.ts";

const { graph } = await loadGraph("public/samples/third-person.animgraph.json");
const { graph: combatGraph } = await loadGraph("public/samples/combat.animgraph.json");
const { graph: matchingGraph } = await loadGraph("public/samples/motion-matching.animgraph.json");
const { graph: springGraph } = await loadGraph("examples/custom-node/spring-aim.animgraph.json", { nodes: [spring] });

test.each([
  ["shared/third-person", graph],
  ["combat/combat", combatGraph],
  ["motion-matching/motion-matching", matchingGraph],
  ["custom-node/spring-aim", springGraph],
])("the types in %s are current", (name, each) => {
  const types = readFileSync(`examples/${name}.animgraph.d.ts`, "utf8").replace(/^\/\/ Checksum: \w+\n/m, "");
  expect(types, "Run `npm run examples:types`.").toBe(writeDeclarations(each));
});

function play(player, ticks) {
  for (let tick = 0; tick < ticks; tick++) player.advance();
  return player;
}

const running = { ...STANDING, forward: 1, run: true };
const stateOf = ({ body, hero, tick }) => ({ body: { ...body }, animation: hero.snapshot(), tick });

test("a player runs at the clip's 4 m/s the way that the camera looks, until the wall", () => {
  const player = new Player(graph);
  player.receive(0, { ...running, yaw: -Math.PI / 2 });
  const { x, z } = play(player, 90).body;
  play(player, 44);
  expect([player.body.x - x, player.body.z - z]).toEqual([expect.closeTo((-4 * 44) / 60, 2), expect.closeTo(0, 2)]);
  play(player, 300);
  expect(Math.hypot(player.body.x, player.body.z)).toBeCloseTo(14 - 0.3, 6);
});

test("a jump carries on when the keys are let go", () => {
  const player = new Player(graph);
  player.receive(0, running);
  player.receive(20, { ...running, jump: true });
  play(player, 40).receive(40, STANDING);
  const { z } = player.body;
  expect(play(player, 15).hero.states).toEqual(["Air/Jump"]);
  expect(player.body.z - z).toBeCloseTo(4 * (1 - Math.exp(-0.25)), 1);
});

test("inputs that come late, and out of order, end where timely ones do", () => {
  const inputs = [
    [20, { ...running, right: 1, jump: true }],
    [10, running],
  ] as const;
  const timely = new Player(graph);
  for (const [tick, intent] of inputs) timely.receive(tick, intent);
  play(timely, 10 + HISTORY_TICKS);
  const late = play(new Player(graph), 10 + HISTORY_TICKS);
  expect([late.hero.states, timely.hero.states]).toEqual([["Ground"], ["Air/Jump"]]);
  for (const [tick, intent] of inputs) expect(late.receive(tick, intent)).toBe(true);
  expect(stateOf(late)).toEqual(stateOf(timely));

  expect([9, 1000, 0.5].map((tick) => late.receive(tick, STANDING))).toEqual([false, false, false]);
  expect(stateOf(play(late, 60))).toEqual(stateOf(play(timely, 60)));
});

test("the server's loop runs to its end", () => {
  const command = ["--import", "tsx", "examples/server/main.ts"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/"jump" is 15 ticks late\. Ground at .* becomes Air\/Jump at .*agree bit for bit/s);
});

test.each([1, 7, 100])("in %i steps, the spring first peaks as a damped oscillator does", (steps) => {
  const [damping, root] = [0.35, Math.sqrt(1 - 0.35 ** 2)];
  const peakTime = 1 / (2 * 2 * root);
  const hero = springGraph.createInstance();
  hero.set("aimRight", 10);
  for (let step = 0; step < steps; step++) hero.update(peakTime / steps);
  const { outputs } = inspectNode(hero, "Swing Right")!;
  expect(outputs.result).toBeCloseTo(10 * (1 + Math.exp((-Math.PI * damping) / root)), 9);
});
