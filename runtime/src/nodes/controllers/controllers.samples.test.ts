// O3DE's own figures for the Controllers tab, and Footplant IK on a real character.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { catalog, portsOf } from "../../authoring.ts";
import { readGltf } from "../../gltf/index.ts";
import {
  apart,
  legJoints,
  minus,
  node,
  playControlled,
  plus,
  rigAt,
  times,
  worldAxis,
} from "../../testing/controllers.ts";
import { expectNear, jointOf, positionOf } from "../../testing/graphs.ts";
import { degreesBetween, turn, unit } from "../../testing/pose-model.ts";
import { groundOf, walkOver, walks } from "../../testing/walking.ts";

const all = JSON.parse(readFileSync("../shared/vectors/o3de-nodes.json", "utf8"));
const typeOf = (name) => [...catalog.values()].find((type) => type.name === name);
const cases = all.filter((each) => typeOf(each.node).tab === "Controllers");

function byId(table, given) {
  const idOf = (label) => Object.keys(table).find((id) => table[id].label.toLowerCase() === label.toLowerCase());
  return Object.fromEntries(Object.entries(given).map(([label, value]) => [idOf(label), value]));
}

test("there are 11 cases", () => expect(cases).toHaveLength(11));

test.each(cases)("$node: $name", ({ node: name, inputs, expected, tolerance }) => {
  const { skeleton = [{ name: "root", position: [0, 0, 0] }], ground, frames = 1, dt = 0 } = inputs;
  const type = typeOf(name);
  const attributes = { ...(ground && legJoints), ...byId(type.attributes, inputs.attributes) };
  const ports = { ...byId(portsOf(type, attributes, new Map()).inputs, inputs.ports), pose: "bind.pose" };
  const hero = playControlled(rigAt(skeleton), { out: node(type.type, attributes, ports) });
  if (ground) hero.ground = groundOf({ height: (x) => (x > 0 ? ground.left : ground.right) });
  for (let frame = 0; frame < frames; frame++) {
    hero.update(dt);
    hero.localPose();
  }
  const jointNamed = (wanted) => skeleton.find((joint) => joint.name === wanted);
  const childOf = (parent) => skeleton.find((joint) => joint.parent === parent).name;
  const checks = {
    localPosition: (joint, value) => [jointOf(hero, joint).t, value],
    modelPosition: (joint, value) => [positionOf(hero, joint), value],
    boneDirection: (joint, value) => [unit(minus(positionOf(hero, childOf(joint)), positionOf(hero, joint))), value],
    modelRotation: (joint, value) => [
      [...worldAxis(hero, joint, 0), ...worldAxis(hero, joint, 1)],
      [...turn(value, [1, 0, 0]), ...turn(value, [0, 1, 0])],
    ],
    footHeight: (side, value) => [positionOf(hero, `${side}Foot`)[1] - jointNamed(`${side}Foot`).position[1], value],
  };
  for (const [kind, values] of Object.entries(expected)) {
    for (const [joint, value] of Object.entries(values)) expectNear(...checks[kind](joint, value), tolerance);
  }
});

const folder = "../shared/samples/characters/quaternius-ual";
const humanoid = {
  rig: await readGltf(readFileSync(`${folder}/AnimationLibrary_Godot_Standard.gltf`), async (uri) =>
    readFileSync(`${folder}/${uri}`),
  ),
  clip: "Walk_Loop",
  // The clip walks in place. Its planted feet go backward at this speed.
  speed: 1.05,
  joints: {
    hip: "DEF-hips",
    leftFoot: "DEF-foot.L",
    leftToe: "DEF-toe.L",
    rightFoot: "DEF-foot.R",
    rightToe: "DEF-toe.R",
  },
};

test.each(walks)("the Quaternius humanoid's planted feet are within 2 cm of the ground, $name", (walk) => {
  const { worst, count } = walkOver(walk, humanoid);
  expect(count).toBeGreaterThan(150);
  expect(worst).toBeLessThan(0.02);
});

// The feet of gdbot hang from its root, and those of an FBX file are read by the editor.
const bipeds = JSON.parse(readFileSync("../shared/samples/strangers/labels.json", "utf8")).filter(
  ({ file, limbs }) => limbs && file.endsWith(".glb") && file !== "gdbot.glb",
);

test.each(bipeds)(
  "TwoLink IK bends the labelled joints of each limb of $file, and reaches",
  async ({ file, limbs }) => {
    const rig = await readGltf(readFileSync(`../shared/samples/strangers/${file}`));
    const bind = playControlled(rig, { out: node("bind-pose", {}) });
    for (const [upper, middle, endNode] of Object.values(limbs).filter((limb) => limb[2])) {
      const [top, span] = [positionOf(bind, upper), minus(positionOf(bind, endNode), positionOf(bind, upper))];
      const length = Math.hypot(...span);
      const goalPos = plus(plus(top, times(span, 0.8)), [0, 0, 0.1 * length]);
      const out = node("two-link-ik", { endNode, extractBendDir: true }, { pose: "bind.pose", goalPos });
      const hero = playControlled(rig, { out });
      const turned = rig.joints.filter(
        ({ name }) => degreesBetween(jointOf(hero, name).r, jointOf(bind, name).r) > 0.1,
      );
      expect(turned.map(({ name }) => name)).toEqual([upper, middle]);
      expect(apart(positionOf(hero, endNode), goalPos)).toBeLessThan(0.001 * length);
    }
  },
);
