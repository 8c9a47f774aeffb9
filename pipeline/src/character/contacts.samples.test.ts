import { guessSkeleton } from "@animgraph/runtime/fit";
import { compileLinked } from "@animgraph/runtime/load";
import { expect, test } from "vitest";
import { readRig } from "../clips/testing/rigs.ts";

const FRAMES = 48;
const sample = (path) => readRig(`../shared/samples/${path}`);
const library = await sample("characters/quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
const platformer = await sample("characters/quaternius-platformer/Character_Gun.glb");
const minus = (a, b) => a.map((part, axis) => part - b[axis]);
const distance = (a, b) => Math.hypot(...minus(a, b));

/** The poses of a rig's own animation, or of another's through a `skeletons` entry. */
function play(rig, animation, source = rig, skeleton = source === rig ? undefined : guessSkeleton(rig, source)) {
  const nodes = {
    top: { type: "motion", attributes: { clips: [{ clip: "shown" }], loop: false } },
    output: { type: "final-output", inputs: { pose: "top.pose" } },
  };
  const clips = { shown: { animation, ...(skeleton && { file: "source", skeleton: "other" }) } };
  const document = {
    format: "animgraph",
    version: 1,
    clips,
    skeletons: { other: skeleton ?? {} },
    root: { type: "blend-tree", nodes },
  };
  const hero = compileLinked(document, rig, { files: { source } }).createInstance();
  const { duration } = source.animations.find(({ name }) => name === animation);
  return Array.from({ length: FRAMES + 1 }, (_, frame) => {
    hero.update(frame === 0 ? 0 : duration / FRAMES);
    const matrices = hero.modelMatrices().slice();
    const matrixOf = (name) => matrices.subarray(16 * rig.joints.findIndex((joint) => joint.name === name));
    return {
      at: (name, [x, y, z] = [0, 0, 0]) => {
        const m = matrixOf(name);
        return [0, 1, 2].map((axis) => m[axis]! * x! + m[4 + axis]! * y! + m[8 + axis]! * z! + m[12 + axis]!);
      },
      /** The point of the floor under a joint, in the joint's own space. */
      under: (name) => {
        const m = matrixOf(name);
        return [0, 4, 8].map(
          (column) => (-m[13]! * m[column + 1]!) / Math.hypot(...m.subarray(column, column + 3)) ** 2,
        );
      },
    };
  });
}

const LEG = ["DEF-thigh.L", "DEF-shin.L", "DEF-foot.L"];
const lengthOf = ({ at }, [top, middle, end]: string[]) =>
  distance(at(top), at(middle)) + distance(at(middle), at(end));

const BIPEDS = [
  ["gdbot.glb", 1.637, ["upperleg.L", "lowerleg.L", "foot.L"], "lowerleg.R", ["hand.L", "hand.R"]],
  ["rigify-skeleton.glb", 1.083, LEG, "DEF-shin.R", ["DEF-hand.L", "DEF-hand.R"]],
  ["mannequiny-0.3.0.glb", 1.802, ["thigh.l", "calf.l", "foot.l"], "calf.r", ["hand.l", "hand.r"]],
] as const;

for (const [file, height, leg, otherKnee, hands] of BIPEDS) {
  const rig = await sample(`strangers/${file}`);

  test.each(["Walk_Loop", "Sitting_Enter"])(
    `a heel that %s plants slides under 0.5%% of the height of ${file}`,
    (clip) => {
      const [ours, theirs] = [play(rig, clip, library), play(library, clip)];
      const ourHeel = play(rig, "A_TPose", library)[0]!.under(leg[2]);
      const theirHeel = play(library, "A_TPose")[0]!.under(LEG[2]);
      const ratio = lengthOf(ours[0]!, [...leg]) / lengthOf(theirs[0]!, LEG);
      const heels = theirs.map(({ at }) => at(LEG[2], theirHeel));
      const planted = [...heels.keys()].filter((frame) => Math.abs(heels[frame]![1]!) < 0.01);
      const errors = planted.map((frame) =>
        minus(
          ours[frame]!.at(leg[2], ourHeel),
          heels[frame]!.map((part) => part * ratio),
        ),
      );
      expect(errors.length).toBeGreaterThan(8);
      for (const error of errors) expect(distance(error, errors[0])).toBeLessThan(0.005 * height);
    },
  );

  test(`both hands of ${file} hold the pistol`, () => {
    // The source's wrists are 6% of its height apart.
    for (const { at } of play(rig, "Pistol_Idle_Loop", library))
      expect(distance(at(hands[0]), at(hands[1]))).toBeLessThan(0.09 * height);
  });

  test.each(["Death01", "Roll", "Fixing_Kneeling"])(
    `%s keeps the legs and hands of ${file} out of the floor`,
    (clip) => {
      const heights = play(rig, clip, library).flatMap(({ at }) =>
        [...leg, otherKnee, ...hands].map((name) => at(name)[1]!),
      );
      expect(Math.min(...heights)).toBeGreaterThan(0);
      expect(Math.min(...heights)).toBeLessThan(0.05 * height);
    },
  );
}

test("the platformer's feet, which hang from its root, stay on its shins through a roll", () => {
  const lengths = play(platformer, "Roll", library).map(({ at }) => distance(at("LowerLeg.L"), at("Foot.L")));
  expect(Math.max(...lengths) / Math.min(...lengths)).toBeLessThan(1.03);
});

test("the sheep's feet stay on its shins when both rigs hang them from the root", async () => {
  const [sheep, source] = [
    await sample("strangers/quaternius-sheep.glb"),
    await sample("strangers/quaternius-sheep.glb"),
  ];
  const legs = ["Front*.L", "Front*.R", "Back*.L", "Back*.R"];
  const parts = (part) => legs.map((name) => name.replace("*", part));
  for (const { at } of play(sheep, "Armature|Jump", source, {
    hips: "Body",
    limbs: parts("UpLeg"),
    feet: parts("Foot"),
  })) {
    for (const [index, shin] of parts("LowLeg").entries())
      expect(distance(at(`${shin}_end`), at(parts("Foot")[index]))).toBeLessThan(0.04);
  }
});
