import { expect, test } from "vitest";
import { toDocument } from "../../convert.ts";
import { idOf, modelOf } from "../../testing/models.ts";
import { wireVector2Parameter } from "./wire-parameter.ts";

test("two blend spaces share the Decompose node of one vector2, and another vector2 gets its own", () => {
  const space = { type: "blend-space-2d" };
  const parameters = { move: { type: "vector2" }, aim: { type: "vector2" } };
  const model = [
    ["legs", "move"],
    ["hips", "move"],
    ["arms", "aim"],
  ].reduce(
    (before, [target, name]) => {
      const node = idOf(before, target);
      return wireVector2Parameter(name, { node, port: "x" }, { node, port: "y" }, `for-${target}`)(before);
    },
    modelOf({ legs: space, hips: space, arms: space }, { parameters }),
  );
  const from = (node) => ({ inputs: { x: `${node}.x`, y: `${node}.y` } });
  expect(toDocument(model).root.nodes).toMatchObject({
    legs: from("Vector2 Decompose"),
    hips: from("Vector2 Decompose"),
    arms: from("Vector2 Decompose 2"),
    "Vector2 Decompose": { inputs: { vector: "Parameters.move" } },
    "Vector2 Decompose 2": { inputs: { vector: "Parameters.aim" } },
  });
});
