import { expect, test } from "vitest";
import { ROOT_ID } from "../model.ts";
import { modelOf, wireOf } from "../testing/models.ts";
import { wireProblem, wiringOf } from "./wires.ts";

test("a cycle through other nodes is refused, and a second path the same way is not", () => {
  const model = modelOf({
    a: { type: "blend-two" },
    b: { type: "blend-two", inputs: { pose1: "a.pose" } },
    c: { type: "blend-two", inputs: { pose1: "b.pose" } },
  });
  expect(wireProblem(model, wireOf(model, "c.pose", "a.pose1"))).toMatch(/cycle: "a" already feeds "c"/);
  expect(wireProblem(model, wireOf(model, "a.pose", "c.pose2"))).toBeUndefined();
});

test("a wire is drawn when its node exists, whether or not its ports do", () => {
  const model = modelOf({
    a: { type: "unheard-of" },
    b: { type: "blend-two", inputs: { pose1: "a.x.y", pose2: "gone.pose", weight: "nonsense" } },
  });
  expect(wiringOf(model, ROOT_ID).wires).toEqual([wireOf(model, "a.x.y", "b.pose1")]);
});
