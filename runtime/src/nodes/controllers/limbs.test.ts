// What TwoLink IK and Footplant IK share: finding a limb, and keeping its elbow or knee a hinge.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { between, SEEDED } from "../../testing/arbitraries.ts";
import {
  anyDirection,
  apart,
  legJoints,
  minus,
  node,
  playControlled,
  plus,
  times,
  vectorParameter,
} from "../../testing/controllers.ts";
import { expectJoint, expectNear, jointOf, motion, playTolerantly, positionOf } from "../../testing/graphs.ts";
import {
  anyArm,
  anyAxes,
  anyTwists,
  armRows,
  boneRows,
  degreesApart,
  legRows,
  rigWithAxes,
  stickingOut,
} from "../../testing/limbs.ts";
import { about, degreesBetween, inverse, product, turn } from "../../testing/pose-model.ts";
import { held } from "../../testing/rigs.ts";
import { groundOf } from "../../testing/walking.ts";

const ik = (attributes, inputs, pose = "bind.pose") => node("two-link-ik", attributes, { pose, ...inputs });
const reaching = (rig, attributes, inputs) => playControlled(rig, { out: ik(attributes, inputs) });
const pointsOf = (hero, ...names) => names.map((name) => positionOf(hero, name));
const turnedJoints = (hero) =>
  hero.graph.rig.joints
    .filter(({ name, bind }) => degreesBetween(jointOf(hero, name).r, bind.r) > 0.1)
    .map(({ name }) => name);

/** A row of joints along X with these lengths between them. The last is the end node. */
function bentJointsOf(lengths, attributes = {}, names = lengths.map((_, index) => `j${index}`)) {
  const along = (count) => lengths.slice(0, count).reduce((sum, length) => sum + length, 0);
  const rows = [...names, "end"].map((name, index) => [name, names[index - 1], [along(index), 1.4, 0]]);
  const goalPos = [along(lengths.length) - 0.2, 1.45, 0.1];
  return turnedJoints(reaching(rigWithAxes(rows), { endNode: "end", ...attributes }, { goalPos }));
}

function planted(rig, left, attributes = {}, pose = node("bind-pose", {})) {
  const out = node("footplant-ik", { ...legJoints, ...attributes }, { pose: "pose.pose" });
  const hero = playControlled(rig, { pose, out });
  hero.ground = groundOf({ height: (x) => (x > 0 ? left : 0) });
  hero.update(3);
  return hero;
}

describe("a limb is found by its joints", () => {
  test("only the upper arm and the forearm turn, whatever the twist joints and the axes, and the hand arrives", () => {
    const bends = (arm, axes, hinge) => {
      const goalPos = [0.04 + arm.clavicle, 1.3, 0.3];
      const hero = reaching(rigWithAxes(armRows(arm), axes), { endNode: "Lc", hinge }, { goalPos });
      expect(turnedJoints(hero)).toEqual(["La", "Lb"]);
      expectNear(positionOf(hero, "Lc"), goalPos, 1e-4);
    };
    fc.assert(fc.property(anyArm, anyAxes, fc.boolean(), bends), { ...SEEDED, numRuns: 300 });
  });

  test.each([
    ["a clavicle", [0.15, 0.3, 0.3], ["j1", "j2"]],
    ["a short pelvis", [0.08, 0.42, 0.45], ["j1", "j2"]],
    ["three equal bones", [0.3, 0.3, 0.3], ["j1", "j2"]],
    ["a clavicle as long as each half of a bone", [0.15, 0.15, 0.15, 0.15, 0.15], ["j1", "j3"]],
    ["a wrist joint", [0.25, 0.26, 0.07], ["j0", "j1"]],
    ["a twist joint on the shoulder, and one on the elbow", [0.15, 0, 0.3, 0, 0.28], ["j1", "j3"]],
  ])("in a dead straight line with %s", (_, lengths, turned) => {
    expect(bentJointsOf(lengths)).toEqual(turned);
  });

  /** The joints that turn in one of two arms. Twist joints are at fractions of each bone, and the elbow is set `back`. */
  function bentJointsOfArm({ lengths: [upper, lower], twists, back = 0, clavicle = [0.04] }) {
    const joints = [
      ...clavicle.map((x, index) => [`s${index}`, x, 0]),
      ...[0, ...twists[0]].map((part, index) => ["a".repeat(index + 1), 0.2 + upper * part, back * part]),
      ...[0, ...twists[1]].map((part, index) => ["b".repeat(index + 1), 0.2 + upper + lower * part, back * (1 - part)]),
      ["c", 0.2 + upper + lower, 0],
    ];
    const arm = (side, sign) =>
      joints.map(([name, x, z], index) => [
        side + name,
        index ? side + joints[index - 1][0] : "chest",
        [sign * x, 1.4, -z],
      ]);
    const rig = rigWithAxes([["chest", undefined, [0, 1.3, 0]], ...arm("L", 1), ...arm("R", -1)]);
    return turnedJoints(reaching(rig, { endNode: "Lc" }, { goalPos: [0.2, 1.3, 0.4] }));
  }

  test("a twist joint close to the shoulder or the wrist is passed over, whatever the proportions", () => {
    for (const upper of [0.22, 0.3, 0.38]) {
      for (const part of [0.05, 0.1, 0.15]) {
        for (const back of [0, 0.02]) {
          const arm = { lengths: [upper, 0.6 - upper], twists: [[part], [1 - part]], back };
          expect(bentJointsOfArm(arm), JSON.stringify(arm)).toEqual(["La", "Lb"]);
        }
      }
    }
  });

  const quarters = [0.25, 0.5, 0.75];
  test.each([
    [
      "a slight bend shows the elbow of a short upper arm",
      { lengths: [0.2, 0.45], twists: [[], quarters], back: 0.02 },
    ],
    [
      "a slight bend shows the elbow of a long upper arm",
      { lengths: [0.4, 0.2], twists: [quarters, [0.5]], back: 0.02 },
    ],
    ["even spacing shows the elbow of a straight arm", { lengths: [0.36, 0.24], twists: [quarters, [0.5]] }],
    ["a clavicle of two joints is left out", { lengths: [0.3, 0.28], twists: [[], []], clavicle: [0.04, 0.12] }],
  ])("%s", (_, arm) => {
    expect(bentJointsOfArm(arm)).toEqual(["La", "Lb"]);
  });

  test("names decide where lengths cannot", () => {
    const lengths = [0.08, 0.22, 0.25];
    expect(bentJointsOf(lengths, {}, ["clavicle", "arm", "forearm"])).toEqual(["arm", "forearm"]);
    expect(bentJointsOf(lengths, {}, ["arm", "armTwist", "forearm"])).toEqual(["arm", "forearm"]);
  });

  test.each([
    ["the root bone", [0, 1.4, 0], [1, 0, 0]],
    ["a root bone that it hangs along", [0, 0.9, 0], [0, -1, 0]],
  ])("a lone straight limb is not taken for the lower half of one with %s", (_, top, way) => {
    const rows = ["a", "b", "c"].map((name, at) => [name, ["root", "a", "b"][at], plus(top, times(way, 0.4 * at))]);
    const rig = rigWithAxes([["root", undefined, [0, 0, 0]], ...rows]);
    expect(turnedJoints(reaching(rig, { endNode: "c" }, { goalPos: plus(top, [0.2, -0.3, 0.3]) }))).toEqual(["a", "b"]);
  });

  test("side branches, such as a twist joint beside the forearm, change nothing", () => {
    const rows = [...armRows({ twists: [1, 1] }), ["leaf", "La", [0.4, 1.4, 0]], ["cuff", "Lb.0", [0.77, 1.4, 0]]];
    const hero = reaching(rigWithAxes(rows), { endNode: "Lc" }, { goalPos: [0.2, 1.3, 0.3] });
    expect(turnedJoints(hero)).toEqual(["La", "Lb"]);
  });

  test.each([
    [{ rootNode: "j0", middleNode: "j3" }, ["j0", "j3"]],
    [{ middleNode: "j2" }, ["j0", "j2"]],
    [{ rootNode: "j2" }, ["j2", "j3"]],
    [{ skipTwistJoints: false }, ["j2", "j3"]],
  ])("%o chooses the joints", (attributes, turned) => {
    expect(bentJointsOf([0.2, 0.2, 0.2, 0.2], attributes)).toEqual(turned);
  });

  test.each([
    [{ middleNode: "Rb" }, "middleNode"],
    [{ middleNode: "Lc" }, "middleNode"],
    [{ middleNode: "La", rootNode: "Lb" }, "rootNode"],
  ])("%o is flagged, and the pose passes through", (named, key) => {
    const nodes = { bind: node("bind-pose", {}), out: ik({ endNode: "Lc", ...named }, {}) };
    const { hero, diagnostics } = playTolerantly(rigWithAxes(armRows({})), nodes);
    expect(diagnostics.map(({ code, path }) => [code, path.at(-1)])).toEqual([["bad-chain", key]]);
    expect(turnedJoints(hero)).toEqual([]);
  });

  test("animated twist joints keep their twist, and the hand meets both of its goals", () => {
    const twisted = { ...held("La.0", { r: about([1, 0, 0], 30) }), ...held("Lb.0", { r: about([1, 0, 0], -50) }) };
    const rig = rigWithAxes(armRows({ twists: [1, 1] }), undefined, { twisted });
    const inputs = { goalPos: [0.3, 1.2, 0.3], goalRot: about([1, 2, 3], 70) };
    const out = ik({ endNode: "Lc", enableRotationGoal: true }, inputs, "clip.pose");
    const hero = playControlled(rig, { clip: motion("twisted"), out });
    expectJoint(jointOf(hero, "La.0"), { r: about([1, 0, 0], 30) });
    expectJoint(jointOf(hero, "Lb.0"), { r: about([1, 0, 0], -50) });
    expectNear(positionOf(hero, "Lc"), inputs.goalPos);
    const turns = ["La", "La.0", "Lb", "Lb.0", "Lc"].map((name) => jointOf(hero, name).r);
    expectJoint({ r: turns.reduce((sum, each) => product(sum, each)) }, { r: inputs.goalRot });
  });

  test("Footplant IK puts a leg with twist joints where it puts one without, and keeps them in line", () => {
    const alike = (twists, axes, forward, left, hipAdjustment) => {
      const [plain, twisted] = [[0, 0], twists].map((each) =>
        planted(rigWithAxes(legRows({ twists: each, forward }), axes), left, { hipAdjustment }),
      );
      const names = ["leftThigh", "leftKnee", "leftFoot", "leftToe"];
      const [thigh, knee, foot] = pointsOf(twisted, ...names);
      expectNear(pointsOf(twisted, ...names).flat(), pointsOf(plain, ...names).flat(), 1e-3);
      const inLine = [
        ...boneRows(["leftThigh", thigh], ["leftKnee", knee], twists[0]),
        ...boneRows(["leftKnee", knee], ["leftFoot", foot], twists[1]),
      ];
      for (const [name, , at] of inLine) expectNear(positionOf(twisted, name), at, 1e-4);
    };
    const cases = [anyTwists, anyAxes, fc.constantFrom(0, 0.04), between(-0.3, 0.4), fc.boolean()] as const;
    fc.assert(fc.property(...cases, alike), { ...SEEDED, numRuns: 100 });
  });

  test.each([[{ leftThigh: "leftKnee", leftKnee: "leftKnee.0" }], [{ skipTwistJoints: false }]])(
    "Footplant IK bends the joints that %o chooses",
    (attributes) => {
      const hero = planted(rigWithAxes(legRows({ twists: [1, 1] })), 0.1, attributes);
      expect(turnedJoints(hero).filter((name) => name.startsWith("left"))).toEqual([
        "leftKnee",
        "leftKnee.0",
        "leftFoot",
      ]);
    },
  );
});

describe("an elbow stays a hinge", () => {
  /** The axis of the forearm's turn from its bind rotation, as it lies in the bind pose. */
  function elbowAxis(hero, axes) {
    const { joints } = hero.graph.rig;
    const at = joints.findIndex(({ name }) => name === "Lb");
    const change = product(inverse(joints[at].bind.r), jointOf(hero, "Lb").r);
    return turn(axes[at % axes.length], change.slice(0, 3));
  }

  test("wherever the pole and the goal are, from a straight or a bent arm, and points at the pole", () => {
    const hinges = (arm, axes, direction, bendDir) => {
      fc.pre(Math.abs(degreesApart(direction, bendDir) - 90) < 85);
      const goalPos = plus([0.04 + arm.clavicle, 1.4, 0], times(direction, 0.3));
      const hero = reaching(rigWithAxes(armRows(arm), axes), { endNode: "Lc" }, { goalPos, bendDir });
      const axis = elbowAxis(hero, axes);
      expect(Math.hypot(axis[0], axis[2])).toBeLessThan(1e-4);
      const wanted = stickingOut([0, 0, 0], bendDir, direction);
      expect(degreesApart(stickingOut(...pointsOf(hero, "La", "Lb", "Lc")), wanted)).toBeLessThan(0.1);
    };
    fc.assert(fc.property(anyArm, anyAxes, anyDirection, anyDirection, hinges), { ...SEEDED, numRuns: 200 });
  });

  // Sides of 0.3, 0.4 and 0.5 make a right angle.
  const arms = armRows({ upper: 0.3, lower: 0.4 });
  const rightAngle = { goalPos: [0.69, 1.4, 0], bendDir: [0, -1, 0] };

  test.each([
    ["a straight arm folds forward", [0, 1, 0], 0, about([0, 1, 0], -90)],
    ["so does one that is overstretched a little", [0, 1, 0], 5, about([0, 1, 0], -90)],
    ["a clip's clear bend sets the axis", [0, 0, 1], 40, about([0, 0, 1], 90)],
  ])("%s", (_, axis, degrees, r) => {
    const rig = rigWithAxes(arms, undefined, { bent: held("Lb", { r: about(axis, degrees) }) });
    const hero = playControlled(rig, { clip: motion("bent"), out: ik({ endNode: "Lc" }, rightAngle, "clip.pose") });
    expectJoint(jointOf(hero, "Lb"), { r });
  });

  test("with an end effector beside the hinge's plane", () => {
    const rig = rigWithAxes([...arms, ["grip", "Lc", [0.95, 1.48, 0.03]]]);
    const hero = reaching(rig, { endNode: "Lc", endEffector: "grip" }, rightAngle);
    expectNear(positionOf(hero, "grip"), rightAngle.goalPos);
    expectNear([jointOf(hero, "Lb").r[0], jointOf(hero, "Lb").r[2]], [0, 0]);
  });

  test("without Hinge, each bone takes the shortest turn", () => {
    const hero = reaching(rigWithAxes(arms), { endNode: "Lc", hinge: false }, rightAngle);
    expectJoint(jointOf(hero, "La"), { r: about([0, 0, 1], (-Math.atan2(4, 3) * 180) / Math.PI) });
    expectJoint(jointOf(hero, "Lb"), { r: about([0, 0, 1], 90) });
  });
});

describe("a knee never flips", () => {
  const legBent = (degrees) =>
    rigWithAxes(legRows({ forward: 0 }), undefined, {
      soft: {
        ...held("leftThigh", { r: about([1, 0, 0], -degrees / 2) }),
        ...held("leftKnee", { r: about([1, 0, 0], degrees) }),
        ...held("leftFoot", { r: about([1, 0, 0], -degrees / 2) }),
      },
    });
  function stepping(degrees, attributes) {
    const out = ik({ endNode: "leftFoot", ...attributes }, { goalPos: "p.goal" }, "clip.pose");
    const hero = playControlled(
      legBent(degrees),
      { clip: motion("soft"), out },
      { parameters: { goal: vectorParameter() } },
    );
    return (goal) => {
      hero.set("goal", goal);
      hero.update(0);
      return pointsOf(hero, "leftThigh", "leftKnee", "leftFoot");
    };
  }
  const settings = [{ extractBendDir: true }, { extractBendDir: true, bendDirNode: "leftKnee" }, {}];

  test.each(settings.flatMap((each) => [-4, 0, 1, 30, 100].map((degrees) => [each, degrees])))(
    "with %o and a bend of %d°, it turns with the leg as that swings in any plane",
    (attributes, degrees) => {
      const legAt = stepping(degrees, attributes);
      for (let heading = 0; heading < 180; heading += 30) {
        for (let swing = -170; swing <= 170; swing += 10) {
          const r = about(turn(about([0, 1, 0], heading), [1, 0, 0]), swing);
          const out = stickingOut(...legAt(plus([0.1, 0.95, 0], turn(r, [0, -0.6, 0]))));
          // The clip's foot is up to 0.8° from straight below the hip, which counts for most near the far side.
          expect(degreesApart(out, turn(r, [0, 0, 1]))).toBeLessThan(Math.abs(swing) > 120 ? 20 : 3);
        }
      }
    },
  );

  test.each([-4, 0, 3, 30])("a goal that a bend of %d° meets already changes nothing", (degrees) => {
    const plain = pointsOf(playControlled(legBent(degrees), { out: motion("soft") }), "leftKnee", "leftFoot");
    expect(apart(stepping(degrees, { extractBendDir: true })(plain[1])[1], plain[0])).toBeLessThan(1e-3);
    expect(apart(positionOf(planted(legBent(degrees), 0, {}, motion("soft")), "leftKnee"), plain[0])).toBeLessThan(
      1e-3,
    );
  });

  test.each([-4, 0, 30])("Footplant IK lifts a knee with a bend of %d° forward, about its one axis", (degrees) => {
    for (const left of [0.1, 0.3, 0.6]) {
      const hero = planted(legBent(degrees), left, {}, motion("soft"));
      expect(degreesApart(stickingOut(...pointsOf(hero, "leftThigh", "leftKnee", "leftFoot")), [0, 0, 1])).toBeLessThan(
        3,
      );
      expect(degreesApart(jointOf(hero, "leftKnee").r.slice(0, 3), [1, 0, 0])).toBeLessThan(0.1);
    }
  });

  test("Footplant IK keeps the knee of a leg that reaches far forward above it, on any step", () => {
    const lunge = {
      ...held("hip", { t: [0, 0.5, 0] }),
      ...held("leftThigh", { r: about([1, 0, 0], -80) }),
      ...held("leftKnee", { r: about([1, 0, 0], 30) }),
    };
    const rig = rigWithAxes(legRows({ forward: 0 }), undefined, { lunge });
    for (const left of [0.1, 0.3, 0.49]) {
      const hero = planted(rig, left, { rightToe: "rightFoot" }, motion("lunge"));
      const [thigh, knee, foot] = pointsOf(hero, "leftThigh", "leftKnee", "leftFoot");
      expect(minus(foot, thigh)[2]).toBeGreaterThan(0.7);
      expect(stickingOut(thigh, knee, foot)[1]).toBeGreaterThan(0.05);
    }
  });
});
