// How planted the feet stay is tested in the pipeline, on real characters.
import { expect, test } from "vitest";
import { loadGraph } from "../../load/index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { apart, biped, legJoints, node, playControlled, rigAt } from "../../testing/controllers.ts";
import { expectNear, motion, positionOf, run } from "../../testing/graphs.ts";
import { ramp } from "../../testing/rigs.ts";

/** In "sway" the whole body slides forward at 0.2 m/s. Returns how far each foot has gone after a quarter of a second. */
function slid({ weight = 1, events = [], height = 0 }) {
  const raised = node(
    "transform",
    { node: "hip", maxTranslation: [0, height, 0] },
    { pose: "clip.pose", translation: 1 },
  );
  const out = node("foot-lock", legJoints, { pose: "raised.pose", weight });
  const hero = playControlled(biped, { clip: motion("sway"), raised, out }, { clips: { sway: { events } } });
  const toes = () => ["leftToe", "rightToe"].map((toe) => positionOf(hero, toe));
  run(hero, 0.1);
  const before = toes();
  for (let update = 0; update < 15; update++) {
    hero.update(1 / 60);
    hero.localPose();
  }
  return toes().map((toe, side) => apart(toe, before[side]));
}

test.each([
  ["holds both feet", {}, [0, 0]],
  ["at half weight takes out half of the slide", { weight: 0.5 }, [0.025, 0.025]],
  ["at no weight does nothing", { weight: 0 }, [0.05, 0.05]],
  ["leaves a foot that an event frees", { events: [{ name: "leftFootFree", time: 0, end: 0.9 }] }, [0.05, 0]],
  ["leaves feet that are in the air", { height: 0.1 }, [0.05, 0.05]],
  ["leaves feet that dangle below the floor", { height: -0.4 }, [0.05, 0.05]],
])("Foot Lock %s", (_, options, expected) => {
  expect(slid(options)).toEqual(expected.map((metres) => expect.closeTo(metres, 3)));
});

/** A biped with long arms, whose legs and feet hang from these joints. In "sway" its root slides forward. */
function rigWith({ legsOn = "hip", feetOn = (side) => `${side}Knee` }) {
  const limbs = (side, x) => [
    { name: `${side}Shoulder`, parent: "hip", position: [2 * x, 1.5, 0] },
    { name: `${side}Elbow`, parent: `${side}Shoulder`, position: [2 * x, 0.9, 0] },
    { name: `${side}Hand`, parent: `${side}Elbow`, position: [2 * x, 0.35, 0] },
    { name: `${side}Thigh`, parent: legsOn, position: [x, 0.95, 0] },
    { name: `${side}Knee`, parent: `${side}Thigh`, position: [x, 0.52, 0.02] },
    { name: `${side}Control`, parent: "controls", position: [x, 0, 0] },
    { name: `${side}Foot`, parent: feetOn(side), position: [x, 0.1, 0] },
    { name: `${side}Toe`, parent: `${side}Foot`, position: [x, 0.02, 0.15] },
  ];
  const joints = [
    { name: "root", position: [0, 0, 0] },
    { name: "controls", parent: "root", position: [0, 0, 0] },
    { name: "pelvis", parent: "root", position: [0, 1, 0] },
    { name: "hip", parent: "root", position: [0, 1, 0] },
  ];
  const sway = { "root.t": ramp(1, [0, 0, 0], [0, 0, 0.3]) };
  return rigAt([...joints, ...limbs("left", 0.1), ...limbs("right", -0.1)], { sway });
}

test.each([
  ["feet on IK controls", { feetOn: (side) => `${side}Control` }],
  ["legs beside the hip", { legsOn: "pelvis" }],
])("Foot Lock holds %s, and bends the legs and lowers the hip as for joined ones", (_, shape) => {
  const [unusual, joined] = [shape, {}].map((each) => {
    const out = node("foot-lock", legJoints, { pose: "clip.pose" });
    const hero = playControlled(rigWith(each), { clip: motion("sway"), out });
    for (let update = 0; update <= 20; update++) {
      hero.update(update > 0 ? 1 / 60 : 0);
      hero.localPose();
    }
    return ["rightToe", "rightFoot", "rightKnee", "leftKnee", "leftHand", "hip"].flatMap((name) =>
      positionOf(hero, name),
    );
  });
  expectNear(unusual.slice(0, 3), [-0.1, 0.02, 0.15], 0.01);
  expect(unusual.at(-2)).toBeLessThan(1);
  expectNear(unusual, joined, 1e-4);
});

test("stepping, jumping and being turned and teleported allocate nothing", async () => {
  const { graph } = await loadGraph("public/samples/third-person.animgraph.json");
  const hero = graph.createInstance();
  const position = new Float64Array(3);
  const rotation = Float64Array.of(0, 0, 0, 1);
  let count = 0;
  const work = () => {
    // Whole numbers, because the test itself would box a float.
    hero.set("moveY", (++count >> 5) % 3 === 0 ? 0 : (count >> 5) % 5);
    hero.set("crouch", count % 300 > 250);
    if (count % 170 === 0) hero.set("jump", true);
    hero.update(0.03125);
    position[2] = (position[2] + hero.rootMotion.t[2]) % 9;
    rotation[1] = (rotation[1] + 0.002) % 0.2;
    hero.place(position, rotation);
    hero.modelMatrices();
  };
  expect(garbagePerCall(work, 500, 200)).toBeLessThan(1);
});
