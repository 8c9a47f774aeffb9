import { Matrix4 } from "three";
import { expect, test } from "vitest";
import { compileLinked } from "../../load/index.ts";
import { documentOf, expectJoint, expectNear, jointOf, motion, positionOf } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";
import { ANKLE, makeStrider, MID_JUMP, STRIDER, walking } from "../../testing/striders.ts";
import { isSameSkeleton } from "../same-skeleton.ts";

const mesh = new Matrix4();
const clips = { walk: walking };
const original = makeStrider({ clips });

function playing(character, source, entry) {
  const settings = source && {
    clips: { walk: { file: "source", ...(entry && { skeleton: "other" }) } },
    skeletons: entry ? { other: entry } : {},
  };
  const document = documentOf({ out: motion("walk") }, settings);
  return compileLinked(document, character, { files: { source } }).createInstance();
}

/** The two bodies have the same bones, so a right fit puts each joint where the walk itself does. */
function expectWalk(hero, tolerance, wanted = playing(original)) {
  for (let step = 0; step < 8; step++) {
    for (const each of [hero, wanted]) each.update(1 / 8);
    for (const { name } of original.joints) expectNear(positionOf(hero, name), positionOf(wanted, name), tolerance);
  }
}

test("a character that rests in mid-jump walks on the floor, from its bind pose", () => {
  expectWalk(playing(makeStrider({ rest: MID_JUMP, mesh }), original, STRIDER), 1e-3);
});

test("so does one that rests in a jump with both knees up", () => {
  const tucked = {
    Hips: { t: [0, 1.5, 0] },
    Spine: { r: about("x", 30) },
    LeftUpLeg: { r: about("x", -60) },
    RightUpLeg: { r: about("x", -60) },
  };
  expectWalk(playing(makeStrider({ rest: tucked, mesh }), original, STRIDER), 1e-3);
});

test("joints that the source does not drive hold the standing pose", () => {
  const hero = playing(makeStrider({ rest: MID_JUMP, mesh }), original, {
    ...STRIDER,
    joints: { Head: "", HeadTop: "" },
  });
  hero.update(0.3);
  expectJoint(jointOf(hero, "Head"), { r: [0, 0, 0, 1] }, 1e-4);
});

// A zero pose with the hips at the origin, the spine along X and the legs apart.
const NO_HUMAN_POSE = {
  Hips: { t: [0, 0, 0], r: about("z", -90) },
  LeftUpLeg: { r: about("z", 120) },
  RightFoot: { r: about("y", 90) },
};
const STRIDE = { ...walking(0.05), Hips: { t: [0.4, 0.9, 2], r: about("y", 30) } };

test.each([
  ["in mid-stride, turned and away from the origin", STRIDE],
  ["in no human pose", NO_HUMAN_POSE],
  ["in a T with its hips at the origin", { Hips: { t: [0, 0, 0] } }],
])("a file of clips that rests %s is retargeted from a pose that stands", (_, rest) => {
  expectWalk(playing(makeStrider(), makeStrider({ rest, clips }), STRIDER), 0.02);
});

test("a zero pose is not used even where it is taller than every pose of the clips", () => {
  const crouch = () => ({
    Hips: { t: [0, ANKLE + 0.45, 0] },
    Spine: { r: about("x", 20) },
    Chest: { r: about("x", 20) },
    Neck: { r: about("x", -40) },
    ...Object.fromEntries(
      ["Left", "Right"].flatMap((side) =>
        [
          ["UpLeg", -60],
          ["Leg", 120],
          ["Foot", -60],
        ].map(([part, degrees]) => [side + part, { r: about("x", degrees) }]),
      ),
    ),
  });
  const source = makeStrider({ rest: { Chest: { r: about("y", 120) } }, clips: { walk: crouch } });
  expectWalk(playing(makeStrider(), source, STRIDER), 1e-3, playing(makeStrider({ clips: { walk: crouch } })));
});

test("a character with no bind pose stands as its own clips show", () => {
  expectWalk(playing(makeStrider({ rest: STRIDE, clips }), original, STRIDER), 0.02);
});

test("with no bind pose and no clips, a raised foot is put down beside the other", () => {
  const rest = { LeftUpLeg: { r: about("x", -70) }, LeftLeg: { r: about("x", 100) } };
  const hero = playing(makeStrider({ rest }), original, STRIDER);
  hero.update(0.25);
  expectNear(positionOf(hero, "LeftFoot"), [0.1, ANKLE, 0], 1e-3);
  expectNear(positionOf(hero, "LeftToeBase"), [0.1, ANKLE - 0.08, 0.15], 1e-3);
});

test("a take that heads another way than its file rests is turned by `facing`", () => {
  const source = makeStrider({ clips: { walk: (phase) => walking(phase, { hips: about("y", 90) }) } });
  expectWalk(playing(makeStrider(), source, { ...STRIDER, facing: "+x" }), 1e-3);
});

test("clips of the very same skeleton play as in their own file, however the two rest", () => {
  const character = makeStrider({ rest: MID_JUMP, mesh });
  const source = makeStrider({ rest: { ...walking(0.05), Neck: { r: about("z", 20) } }, clips });
  expect(isSameSkeleton(character, source)).toBe(true);
  expectWalk(playing(character, source), 1e-3, playing(source));
});

test("other bone lengths, or a turned armature, make another skeleton", () => {
  expect(isSameSkeleton(makeStrider({ size: 1.1, mesh }), original)).toBe(false);
  expect(isSameSkeleton(makeStrider({ armature: about("y", 180), mesh }), original)).toBe(false);
});
