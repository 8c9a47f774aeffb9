// Walks a character with Ground Legs over a bumpy hill, and measures it on its model matrices.
import { minus, node, playControlled, worldPosition } from "./controllers.ts";
import { matrixOf, motion, positionOf } from "./graphs.ts";
import { about, degreesBetween, turn, unit } from "./pose-model.ts";
import { groundOf } from "./walking.ts";

const HILL_DEGREES = 17;
const GRADIENT = Math.tan((HILL_DEGREES * Math.PI) / 180);
const DEGREES = 180 / Math.PI;

/** It climbs along +Z. At size 1, its bumps are up to 16 cm from top to bottom, and up to 13° steep by themselves. */
export function hillOf(size = 1) {
  const bumps = (x, z) => 0.05 * Math.sin(2.1 * x + 0.4) * Math.sin(2.6 * z) + 0.03 * Math.sin(2.9 * x + 1.7 * z + 1);
  return (x, z) => GRADIENT * z + size * bumps(x / size, z / size);
}

/** A ground query for upright rays, with the normals that a height function has. */
export function groundUnder(height) {
  return (ray) => {
    const [x, , z] = ray.from;
    const normal = unit([height(x - 1e-4, z) - height(x + 1e-4, z), 2e-4, height(x, z - 1e-4) - height(x, z + 1e-4)]);
    return groundOf({ height, normal })(ray);
  };
}

export const hillWalks = [
  { name: "up", heading: 0, pitch: HILL_DEGREES, roll: 0 },
  { name: "down", heading: 180, pitch: -HILL_DEGREES, roll: 0 },
  { name: "across", heading: 90, pitch: 0, roll: -HILL_DEGREES },
];

/** In degrees, how a joint is tilted from the way that another character has it: nose up, and left side up. */
export function leanOf(hero, plain, joint) {
  const axesOf = (each) => [0, 4, 8].map((at) => unit(matrixOf(each, joint).slice(at, at + 3)));
  const [tilted, level] = [axesOf(hero), axesOf(plain)];
  const [x, y, z] = [0, 1, 2].map((part) => level.reduce((sum, axis, index) => sum + axis[1] * tilted[index][part], 0));
  return { pitch: Math.atan2(-z, y) * DEGREES, roll: Math.atan2(-x, y) * DEGREES };
}

/**
 * Whenever the clip has a foot within 1 cm of its floor, the gap is how far the lower of its ankle and toe is from
 * standing on the ground. The slide is how far a planted foot is from above its place in the clip. Turns are in degrees
 * an update.
 */
export function walkHill(
  { rig, clip, speed, attributes, settings, size = 1 },
  { heading, height = hillOf(size), weight = 1, seconds = 6 },
) {
  const walk = motion(clip);
  const out = node("ground-legs", attributes, { pose: "walk.pose", weight });
  const hero = playControlled(rig, { walk, out }, settings);
  const [plain, bind] = [walk, node("bind-pose", {})].map((each) => playControlled(rig, { out: each }, settings));
  const feet = attributes.legs.map(({ foot, toe = foot }) =>
    [foot, toe].map((name) => ({ name, rest: positionOf(bind, name)[1] })),
  );
  const r = about([0, 1, 0], heading);
  hero.ground = groundUnder(height);
  const [gaps, slides, leans, turns] = [[], [], [], []];
  let before;
  for (let frame = 1; frame <= 60 * seconds; frame++) {
    const [x, , z] = turn(r, [0, 0, (speed * frame) / 60]);
    const placement = { t: [x, height(x, z), z], r, s: 1 };
    for (const each of [hero, plain]) each.update(1 / 60);
    hero.place(placement.t, r);
    const planted = feet.filter((foot) => foot.some(({ name, rest }) => positionOf(plain, name)[1] - rest <= 0.01));
    const gapOf = ({ name, rest }) => {
      const at = worldPosition(hero, name, placement);
      return at[1] - rest - height(at[0], at[2]);
    };
    for (const foot of planted) {
      const [dx, , dz] = minus(positionOf(hero, foot[0].name), positionOf(plain, foot[0].name));
      gaps.push(Math.abs(Math.min(...foot.map(gapOf))));
      slides.push(Math.hypot(dx, dz));
    }
    leans.push(leanOf(hero, plain, attributes.body));
    const pose = hero.localPose();
    const rotations = rig.joints.map((_, joint) => [...pose.subarray(10 * joint + 3, 10 * joint + 7)]);
    if (before) turns.push(Math.max(...rotations.map((rotation, joint) => degreesBetween(rotation, before[joint]))));
    before = rotations;
  }
  const mean = (part) => leans.reduce((sum, lean) => sum + lean[part], 0) / leans.length;
  return {
    gap: Math.max(...gaps),
    slide: Math.max(...slides),
    fastestTurn: Math.max(...turns),
    count: gaps.length,
    pitch: mean("pitch"),
    roll: mean("roll"),
  };
}
