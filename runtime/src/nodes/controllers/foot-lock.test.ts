// How planted the feet stay is tested in the pipeline, on real characters.
import { expect, test } from "vitest";
import { loadGraph } from "../../load/index.ts";
import { garbagePerCall } from "../../testing/allocation.ts";
import { apart, biped, legJoints, node, playControlled } from "../../testing/controllers.ts";
import { motion, positionOf, run } from "../../testing/graphs.ts";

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
