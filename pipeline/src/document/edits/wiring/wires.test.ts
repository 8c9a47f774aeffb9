import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { wireProblem } from "../../nodes/wires.ts";
import { layeredModel, wireOf } from "../../testing/models.ts";
import { connect, disconnect } from "./wires.ts";

const model = layeredModel();
const wire = (from, to) => wireOf(model, from, to);
const inputsOf = (edited, name) => toDocument(edited).root.nodes[name].inputs;

test("a new wire replaces the old one, or a literal", () => {
  expect(inputsOf(connect(wire("gait.pose", "output.pose"))(model), "output")).toEqual({ pose: "gait.pose" });
  expect(inputsOf(connect(wire("params.speed", "layer.weight"))(model), "layer").weight).toBe("params.speed");
});

test("a trigger input gathers wires, each once, and loses them one at a time", () => {
  const [jump, land] = [wire("params.jump", "gait.start"), wire("params.land", "gait.start")];
  const both = connect(jump)(connect(land)(connect(jump)(model)));
  expect(inputsOf(both, "gait").start).toEqual(["params.jump", "params.land"]);
  expect(inputsOf(disconnect([jump])(both), "gait").start).toBe("params.land");
  expect(inputsOf(disconnect([jump, land])(both), "gait")).toEqual({ lerp: "params.speed" });
});

test("a wire of the wrong type is refused, and both types are named", () => {
  const wrong = wire("params.speed", "layer.pose2");
  expect(wireProblem(model, wrong)).toMatch(/Pose 2 takes a pose, but speed gives a float/);
  expect(connect(wrong)(model)).toBe(model);
});

test("a node cannot feed itself", () => {
  expect(wireProblem(model, wire("layer.pose", "layer.pose2"))).toMatch(/cannot feed itself/);
});

test("a clock's trigger may close a loop", () => {
  expect(inputsOf(connect(wire("gait.onFinished", "gait.start"))(model), "gait").start).toBe("gait.onFinished");
});
