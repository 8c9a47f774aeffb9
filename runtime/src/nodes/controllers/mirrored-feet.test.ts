import { expect, test } from "vitest";
import { biped, legJoints, node, playControlled } from "../../testing/controllers.ts";
import { motion, positionOf } from "../../testing/graphs.ts";
import { groundOf } from "../../testing/walking.ts";

test("a mirrored clip's foot events steer the other leg, with no pair listed for them", () => {
  const joints = Object.fromEntries(["Thigh", "Knee", "Foot", "Toe"].map((part) => [`left${part}`, `right${part}`]));
  const hero = playControlled(
    biped,
    { clip: motion("stand", { mirrorMotion: true }), out: node("footplant-ik", legJoints, { pose: "clip.pose" }) },
    { mirror: { joints }, clips: { stand: { events: [{ name: "leftFootFree", time: 0, end: 1 }] } } },
  );
  hero.ground = groundOf({ height: () => 0.2 });
  hero.update(1.9);
  expect(positionOf(hero, "leftFoot")[1]).toBeCloseTo(0.3, 3);
  expect(positionOf(hero, "rightFoot")[1]).toBeCloseTo(0.1, 3);
});
