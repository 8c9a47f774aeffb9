import { compileTolerant } from "@animgraph/runtime/authoring";
import { guessSettings, readBody } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { positionOf } from "../../clips/feet/foot-paths.ts";
import { readRig } from "../../clips/testing/rigs.ts";
import { toDocument } from "../convert.ts";
import { setAttribute } from "../edits/nodes.ts";
import { idOf, modelOf } from "../testing/models.ts";
import { startGoals } from "./start-goals.ts";

test.each(["human-sintel", "lumberjack", "mannequiny-0.3.0", "gdbot", "fox-dog", "sketchfab-fox"])(
  "in the bind pose of %s, LookAt's goal starts straight ahead of the head, whatever its axes",
  async (name) => {
    const rig = await readRig(`../shared/samples/strangers/${name}.glb`);
    const head = readBody(rig).head!;
    const model = modelOf({ look: { type: "look-at" }, output: { type: "final-output" } }, guessSettings(rig));
    const matrices = compileTolerant(toDocument(model), rig).graph.createInstance().modelMatrices();
    const chosen = setAttribute(idOf(model, "look"), "node", rig.joints[head]!.name)(model);
    const started = startGoals(model, chosen, () => ({ rig, matrices, position: [0, 0, 0], rotation: [0, 0, 0, 1] }));
    const { goalPos } = toDocument(started).root.nodes.look.inputs;
    const [x, y, z] = positionOf(matrices, head).map((part, axis) => goalPos[axis] - part);
    expect(Math.hypot(x!, y!)).toBeLessThan(0.002);
    expect(z).toBeGreaterThan(0.1);
  },
);
