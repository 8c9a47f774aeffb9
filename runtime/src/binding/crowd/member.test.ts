import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { controllers } from "@animgraph/runtime/controllers";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { node, vectorParameter, worldAxis } from "../../testing/controllers.ts";
import { documentOf, expectNear, positionOf } from "../../testing/graphs.ts";
import { crowdEngines } from "../testing/crowds.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");
const rig = await readGltf(mannequin);
const graphOf = (nodes) =>
  compile(documentOf({ bind: { type: "bind-pose" }, ...nodes }, { parameters: { goal: vectorParameter() } }), rig, {
    nodes: controllers,
  });

describe.each(crowdEngines)("$name", (engine) => {
  async function memberAtFive(nodes) {
    const crowd = (await engine.load(mannequin)).create(graphOf(nodes), { capacity: 1 });
    const member = crowd.add();
    member.position.x = 5;
    return { crowd, member, vector: (...parts) => member.position.clone().set(...parts) };
  }

  test.each([0, 0.7])(
    "a member at x = 5 with a heading of %d looks straight at a goal ahead of it",
    async (heading) => {
      const out = node("look-at", { node: "head" }, { pose: "bind.pose", goalPos: "p.goal", weight: 1 });
      const { crowd, member, vector } = await memberAtFive({ out });
      const atRest = graphOf({ out: { type: "bind-pose" } }).createInstance();
      member.heading = heading;
      member.setWorld("goal", vector(5 + 3 * Math.sin(heading), positionOf(atRest, "head")[1], 3 * Math.cos(heading)));
      crowd.update(0.25);
      for (const axis of [0, 1, 2])
        expectNear(worldAxis(member.instance, "head", axis), worldAxis(atRest, "head", axis), 1e-3);
    },
  );

  test("a member's ground query is asked, and answers, in the engine's world", async () => {
    const ray = node("raycast", {}, { rayStart: "p.goal", rayEnd: [0, -9, 0] });
    const out = node("set-transform", { node: "root", transformSpace: "world" }, { translation: "ray.position" });
    const { crowd, member, vector } = await memberAtFive({ ray, out });
    member.setWorld("goal", vector(6, 2, 7));
    member.setGround(({ from, point }) => Boolean(point.set(from.x + 1, 0.5, from.z)));
    crowd.update(0.1);
    expectNear(positionOf(member.instance, "root"), [engine.xSign * 2, 0.5, 7], 1e-4);
    member.setGround(undefined);
    expect(member.instance.ground).toBeUndefined();
  });
});
