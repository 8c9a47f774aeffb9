import { describe, expect, test } from "vitest";
import { compileTolerant, inspectNode } from "../../authoring.ts";
import { beast, legShapes } from "../../testing/beasts.ts";
import { apart, minus, node, playControlled, plus, worldPosition } from "../../testing/controllers.ts";
import { documentOf, expectNear, jointOf, matrixOf, motion, positionOf } from "../../testing/graphs.ts";
import { groundUnder, hillOf, leanOf } from "../../testing/hill.ts";
import { about, degreesBetween, turn } from "../../testing/pose-model.ts";

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const slope = (degrees) => (_, z) => z * tan(degrees);
const nodesOf = (attributes, clip = "stand", weight = 1) => ({
  clip: motion(clip),
  out: node("ground-legs", attributes, { pose: "clip.pose", weight }),
});

/** The animal after one update on some ground, and the same one without the node. */
function stand(
  { rig, attributes },
  height,
  { more, clip = "stand", weight, t = [0, 0, 0], r = [0, 0, 0, 1], s = 1 } = {},
) {
  const hero = playControlled(rig, nodesOf({ ...attributes, ...more }, clip, weight));
  const plain = playControlled(rig, { out: motion(clip) });
  hero.ground = groundUnder(height);
  hero.place(t, r, s);
  for (const each of [hero, plain]) each.update(1 / 60);
  hero.localPose();
  const footAt = (each, foot) => worldPosition(each, foot, { t, r, s });
  /** Each foot belongs straight above or below its animated place, by the ground's height there. */
  const expectPlanted = (legs = attributes.legs, floor = () => t[1]) => {
    for (const { foot } of legs) {
      const [x, y, z] = footAt(plain, foot);
      expectNear(footAt(hero, foot), [x, y + height(x, z) - floor(x, z), z], 1e-3 * s);
    }
  };
  return { hero, plain, expectPlanted, lean: () => leanOf(hero, plain, "body") };
}

describe.each(legShapes)("legs with %s", (shape) => {
  test.each([1, 2, 3, 4])("%i pairs stand on a bumpy hill, at any place, heading and size", (pairs) => {
    for (const [index, s] of [1, 0.1, 3].entries()) {
      const [height, x, z] = [hillOf(s), 100 * index, -7 * index];
      const placement = { t: [x, height(x, z), z], r: about([0, 1, 0], 110 * index), s };
      stand(beast({ pairs, shape }), height, placement).expectPlanted();
    }
  });

  test("change nothing on level ground, all through a step", () => {
    const { hero, plain } = stand(beast({ shape }), () => 0, { clip: "paw" });
    for (let frame = 0; frame < 20; frame++) {
      expectNear(hero.modelMatrices(), [...plain.modelMatrices()], 1e-3);
      for (const each of [hero, plain]) each.update(0.05);
    }
  });

  test("bend without a jump as the ground rises under one foot and falls again", () => {
    let level = -0.1;
    const { hero } = stand(beast({ shape }), (x, z) => (x > 0 && z > 0 ? level : 0));
    const rotations = () => hero.graph.rig.joints.map(({ name }) => jointOf(hero, name).r);
    for (let before = rotations(); level < 0.15; level += 0.002) {
      hero.update(1 / 60);
      const after = rotations();
      // The most is a straight knee's first bend: 2 mm off 0.45 m is 2·acos(0.448 / 0.45), or 10.8°.
      expect(Math.max(...after.map((r, joint) => degreesBetween(r, before[joint])))).toBeLessThan(11);
      before = after;
    }
  });
});

test("a hock and a knee share the bending, and twist joints take none", () => {
  const turnsOf = (shape, names) => {
    const { hero, plain } = stand(beast({ shape }), (x, z) => (x > 0 && z > 0 ? 0.15 : 0));
    return names.map((name) => degreesBetween(jointOf(hero, name).r, jointOf(plain, name).r));
  };
  expect(Math.min(...turnsOf("a hock", ["0L-1", "0L-2"]))).toBeGreaterThan(5);
  expectNear(turnsOf("twist joints", ["0L-1", "0L-3"]), [0, 0], 0.01);
});

test.each([1, 0.4])("feet that hang from IK controls go where joined ones do, at weight %f", (weight) => {
  const [loose, joined] = [true, false].map((hasControls) => stand(beast({ hasControls }), hillOf(), { weight }).hero);
  expectNear(loose.modelMatrices(), [...joined.modelMatrices()], 1e-4);
});

test("a rig whose origin is in its body stands as one whose origin is on the floor", () => {
  const { hero } = stand(beast({ origin: 0.55, shape: "four sprawling bones" }), hillOf(), { t: [0, 0.55, 0] });
  const usual = stand(beast({ shape: "four sprawling bones" }), hillOf()).hero;
  for (const { name } of hero.graph.rig.joints.slice(1))
    expectNear(plus(positionOf(hero, name), [0, 0.55, 0]), positionOf(usual, name), 1e-4);
});

describe("the body", () => {
  const left = about([0, 1, 0], 90);

  test.each([
    ["pitches up a slope", 20, {}, [20, 0]],
    ["pitches down one", -20, {}, [-20, 0]],
    ["rolls across one", 20, { r: left }, [0, -20]],
    ["follows a share of it", 20, { more: { pitch: 0.5 } }, [(Math.atan(tan(20) / 2) * 180) / Math.PI, 0]],
    ["stays level with no roll", 20, { r: left, more: { roll: 0 } }, [0, 0]],
    ["leans no more than Max Slope", 20, { more: { maxSlope: 10 } }, [10, 0]],
  ])("%s", (_, degrees, options, [pitch, roll]) => {
    const { lean, expectPlanted } = stand(beast(), slope(degrees), options);
    expectNear([lean().pitch, lean().roll], [pitch, roll], 0.01);
    expectPlanted();
  });

  test("stays upright on two legs, unless it is told to lean", () => {
    expectNear(stand(beast({ pairs: 1 }), slope(20)).lean().pitch, 0, 0.01);
    expectNear(stand(beast({ pairs: 1 }), slope(20), { more: { leanOnTwoLegs: true } }).lean().pitch, 20, 0.01);
  });

  test("is left alone if the game has tilted it to the slope, or put it on a wall", () => {
    for (const degrees of [20, 80]) {
      const { hero, plain } = stand(beast(), slope(20), { r: about([1, 0, 0], -degrees) });
      expectNear(hero.modelMatrices(), [...plain.modelMatrices()], 1e-4);
    }
  });

  test("rises over a rock between the feet, and comes down for a foot in a hole", () => {
    const heightOn = (ground) => {
      const { hero, expectPlanted } = stand(beast({ shape: "four sprawling bones" }), ground);
      expectPlanted();
      return positionOf(hero, "body")[1] - 0.55;
    };
    // It gives up a fifth of the 0.5 m that its legs' tops are above the floor.
    expectNear(
      heightOn((x) => (Math.abs(x) < 0.3 ? 0.3 : 0)),
      0.3 - 0.1,
    );
    stand(beast({ shape: "straight bones" }), (x, z) => (x > 0 && z > 0 ? -0.2 : 0)).expectPlanted();
  });

  test("stays on the floor under a table that just clears its legs' tops", () => {
    const { hero, plain } = stand(beast(), () => 0);
    hero.ground = (ray) => groundUnder(() => 0.51)(ray) || groundUnder(() => 0)(ray);
    hero.update(1);
    expectNear(hero.modelMatrices(), [...plain.modelMatrices()], 1e-4);
  });

  test("finds a slope that is higher under its front feet than a step", () => {
    const { lean, expectPlanted } = stand(beast(), slope(30), { more: { maxStep: 0.1 } });
    expectNear(lean().pitch, 30, 0.01);
    expectPlanted();
  });

  test("does not follow a foot over a cliff, and keeps its animation with no ground at all", () => {
    for (const height of [(_, z) => (z > 0.2 ? -5 : 0), () => -5]) {
      const { hero, plain } = stand(beast(), height);
      expectNear(hero.modelMatrices(), [...plain.modelMatrices()], 1e-4);
    }
  });

  test.each([20, 60, 144])("follows a tilting floor along one curve at %i updates a second", (rate) => {
    let gradient = 0;
    const { hero, lean } = stand(beast(), (_, z) => gradient * z);
    for (let frame = 1; frame <= rate / 4; frame++) {
      gradient = frame / rate;
      hero.update(1 / rate);
      hero.localPose();
    }
    // A first-order lag's answer to a ramp. It closes 8/60 of its gap in 1/60 s.
    const decay = -60 * Math.log(1 - 8 / 60);
    expectNear(tan(lean().pitch), 0.25 - (1 - Math.exp(-0.25 * decay)) / decay, 1e-4);
  });

  test("rides a lift with no lag, and does not jump when the game alone lifts it onto a step", () => {
    let level = 0;
    const { hero } = stand(beast(), () => level);
    const heightAt = (y) => {
      hero.update(1 / 60);
      hero.place([0, y, 0]);
      return y + positionOf(hero, "body")[1];
    };
    for (; level < 0.5; level += 0.05) expectNear(heightAt(level), level + 0.55);
    expectNear([heightAt(level), heightAt(level + 0.15)], [level + 0.55, level + 0.55]);
  });
});

test("a foot is laid along the ground, and a lifted one is as far above it as its clip has it", () => {
  const { hero, plain, expectPlanted } = stand(beast(), slope(20), { clip: "paw" });
  expectNear(matrixOf(hero, "1L-foot").slice(4, 7), turn(about([1, 0, 0], -20), [0, 1, 0]), 1e-4);
  for (let frame = 0; frame < 20; frame++) {
    for (const each of [hero, plain]) each.update(1 / 60);
    hero.localPose();
  }
  const [, y, z] = positionOf(hero, "0L-foot");
  expect(positionOf(plain, "0L-foot")[1]).toBeGreaterThan(0.1);
  expectNear(y - z * tan(20), positionOf(plain, "0L-foot")[1], 0.005);
  expectPlanted(beast().attributes.legs.slice(1));
});

test("a foot that the bind pose holds up stands where its clip puts it", () => {
  const { rig, attributes } = beast();
  const raised = (joint) => ({ ...joint, bind: { ...joint.bind, r: about([1, 0, 0], -40) } });
  const joints = rig.joints.map((joint) => (joint.name === "0L-0" ? raised(joint) : joint));
  stand({ rig: { ...rig, joints }, attributes }, hillOf()).expectPlanted();
});

test("Weight takes the feet a share of the way", () => {
  const [none, some, all] = [0, 0.25, 1].map((weight) =>
    positionOf(stand(beast(), slope(20), { weight }).hero, "0L-foot"),
  );
  expectNear([minus(some, none)[1], minus(all, none)[1]], [0.1 * tan(20), 0.4 * tan(20)]);
});

test("after a frame at no weight, the body fits the ground that is there now", () => {
  let degrees = 20;
  const { rig, attributes } = beast();
  const { hero, lean } = stand({ rig, attributes }, (_, z) => z * tan(degrees));
  degrees = -10;
  for (const weight of [0, 1]) {
    hero.swap(playControlled(rig, nodesOf(attributes, "stand", weight)).graph);
    hero.update(1 / 60);
    hero.localPose();
  }
  expectNear(lean().pitch, -10, 0.01);
});

test("each leg draws its goal, its bones and its ray", () => {
  const { hero } = stand(beast({ shape: "a hock" }), slope(20));
  const { guides } = inspectNode(hero, "out");
  expect(guides.map(({ kind }) => kind)).toEqual(Array.from({ length: 4 }, () => ["point", "chain", "ray"]).flat());
  const [{ at }, { points }, { hit }] = guides;
  const joints = ["0L-0", "0L-1", "0L-2", "0L-foot"].map((name) => positionOf(hero, name));
  expectNear(points.flat(), joints.flat());
  expect(apart(at, joints[3])).toBeLessThan(1e-4);
  expectNear(hit.point, [0.15, 0.36 * tan(20), 0.36]);
});

test("a leg can be added to a character that is playing", () => {
  const { rig, attributes } = beast();
  const { hero, expectPlanted } = stand({ rig, attributes }, hillOf(), { more: { legs: attributes.legs.slice(1) } });
  hero.swap(playControlled(rig, nodesOf(attributes)).graph);
  hero.update(1 / 60);
  expectPlanted();
});

describe("bad joints", () => {
  const animal = beast();
  const problemsOf = (attributes) =>
    compileTolerant(documentOf(nodesOf(attributes)), animal.rig).diagnostics.map(
      ({ code, path, message }) => `${code} ${path.slice(4).join(".")}: ${message}`,
    );

  test.each([
    [{}, "bad-chain legs.3.top: No joint is chosen"],
    [{ top: "0L-0" }, "bad-chain legs.3.foot: No joint is chosen"],
    [{ top: "0L-0", foot: "hoof" }, "unknown-joint legs.3.foot"],
    [{ top: "root", foot: "0L-foot" }, "bad-chain legs.3.top: This joint is not below the body"],
    [{ top: "0L-1", foot: "0L-foot" }, "bad-chain legs.3.foot: There is no knee"],
    [{ top: "0L-0", foot: "0L-0" }, "bad-chain legs.3.foot: There is no knee"],
    [{ top: "0L-0", foot: "0R-foot" }, 'bad-chain legs.3.foot: This joint is not the foot of "0L-0"'],
    [{ top: "0L-0", foot: "body" }, 'bad-chain legs.3.foot: This joint is not the foot of "0L-0"'],
    [{ top: "0L-0", foot: "0L-foot", toe: "head" }, "bad-chain legs.3.toe: This joint is not part of the foot"],
    [{ top: "0R-0", foot: "0R-foot" }, "bad-chain legs.3.top: This leg shares joints"],
  ])("the leg %j is reported", (leg, problem) => {
    const legs = [...animal.attributes.legs.slice(1), leg];
    expect(problemsOf({ body: "body", legs })).toEqual([expect.stringContaining(problem)]);
  });

  test("a new node has one warning, and the other legs work while one is unfinished", () => {
    expect(problemsOf({})).toEqual([expect.stringContaining("bad-chain body")]);
    expect(problemsOf({ body: "body" })).toEqual([expect.stringContaining("bad-chain legs: No leg")]);
    stand(animal, hillOf(), { more: { legs: [{}, ...animal.attributes.legs] } }).expectPlanted();
  });
});
