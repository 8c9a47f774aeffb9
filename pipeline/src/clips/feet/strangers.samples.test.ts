import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { guessSettings } from "@animgraph/runtime/fit";
import { expect, test } from "vitest";
import { addClipFiles } from "../../character/add-clips.ts";
import { withVelocitiesFollowing } from "../../document/edits/clips/velocities.ts";
import { setSetting } from "../../document/edits/settings.ts";
import { documentOf, modelOf } from "../../document/testing/models.ts";
import { sampleClip } from "../sample-clip.ts";
import { checkedSlides, playClip } from "../testing/foot-slide.ts";
import { footworkOf, readRig } from "../testing/rigs.ts";
import { acceptContacts } from "./accept-contacts.ts";
import { feetOf } from "./feet.ts";
import { positionOf, traceFeet } from "./foot-paths.ts";

const labels = JSON.parse(readFileSync("../shared/samples/strangers/labels.json", "utf8"));
const read = (file) => readRig(`../shared/samples/${file.includes("/") ? "characters" : "strangers"}/${file}`);
const KAYKIT = "kaykit-mannequin/Med_MovementAdvanced.glb";

/** A character as a drop leaves it, with another file's clips if one is given. */
async function dropped(file, clipFile) {
  const rig = await read(file);
  const model = modelOf({}, guessSettings(rig));
  if (!clipFile) return { rig, model, settings: model.settings, files: {} };
  const source = await read(clipFile);
  const fitted = addClipFiles([{ path: clipFile, rig: source }], rig)(model);
  return { rig, model: fitted, settings: fitted.settings, files: { [clipFile]: source } };
}

const withVelocity = (settings, clip, velocity) => ({
  ...settings,
  clips: { ...settings.clips, [clip]: { ...settings.clips?.[clip], velocity } },
});

test.each([
  ["mannequiny-0.3.0.glb", ["run"], 1],
  ["godot-robot.glb", ["walk", "run"], 1],
  ["lumberjack.glb", ["Walk"], 1],
  ["gdbot.glb", ["walk", "run"], 1],
  ["fox-animations.glb", ["Walk", "Run", "Sneak"], 1],
  ["sketchfab-fox.glb", ["walk", "walk.left"], 1],
  ["godot-enemy.glb", ["walk"], 2],
  ["spider-animations.glb", ["Walk"], 1],
])("%s goes forward in %j, with %d steps for each labelled foot", async (file, clips, strides) => {
  const { rig, settings } = await dropped(file);
  const legs = labels.find((label) => label.file === file).feet.length;
  expect(feetOf(rig)).toHaveLength(legs);
  const steps = feetOf(rig).flatMap(({ name }) => Array.from({ length: strides }, () => name));
  for (const clip of clips) {
    const { contacts, velocity } = footworkOf(rig, clip, settings);
    expect(contacts.map(({ foot }) => foot).sort(), clip).toEqual(steps.sort());
    expect(velocity[2] / Math.hypot(...velocity), clip).toBeGreaterThan(0.99);
  }
});

test.each(["Walk", "Run", "Sneak"])("the dog has a footstep for each paw in the fox's %s", async (clip) => {
  const { rig, model, settings, files } = await dropped("fox-dog.glb", "fox-animations.glb");
  const { contacts, duration } = footworkOf(rig, clip, settings, { files });
  const { events } = acceptContacts(clip, contacts, { duration, footsteps: true })(model).settings.clips[clip];
  expect(events.map(({ name }) => name).sort()).toEqual([
    "leftFrontStep",
    "leftHindStep",
    "rightFrontStep",
    "rightHindStep",
  ]);
});

test("a sneak that needs Grounding is measured on the floor, at the pace of its planted foot", async () => {
  const { rig, settings, files } = await dropped("human-sintel.glb", KAYKIT);
  const clip = Object.keys(settings.clips).find((id) => id.endsWith("Sneaking"));
  const { feet, duration } = traceFeet(rig, settings, clip, feetOf(rig), files);
  const ball = feet[0].joints[1].slice(1);
  const lowest = Math.min(...ball.map(([, y]) => y));
  expect(Math.abs(lowest)).toBeLessThan(0.03);
  // In one cycle, each of the two feet carries the body by as far as it goes back on the floor.
  const ahead = ball.filter(([, y]) => y < lowest + 0.01).map(([, , z]) => z);
  const pace = (2 * (Math.max(...ahead) - Math.min(...ahead))) / duration;
  const [, , speed] = footworkOf(rig, clip, settings, { files }).velocity;
  expect(speed / pace).toBeCloseTo(1, 1);
});

test.each([
  ["fox-animations.glb", undefined],
  ["fox-dog.glb", "fox-animations.glb"],
])("after a change of Facing, the velocity on %s is what its feet measure", async (file, clipFile) => {
  const { rig, settings, files } = await dropped(file, clipFile);
  const measure = (each) => footworkOf(rig, "Walk", each, { files }).velocity;
  const before = modelOf({}, withVelocity(settings, "Walk", measure(settings)));
  const after = withVelocitiesFollowing(setSetting("facing", "+x"))(before).settings;
  const [stored, measured] = [after.clips.Walk.velocity, measure(after)];
  const along = stored.reduce((sum, part, axis) => sum + part * measured[axis], 0);
  expect(along / Math.hypot(...stored) / Math.hypot(...measured)).toBeGreaterThan(0.99);
});

/**
 * The longest slide of an in-place clip at a velocity, from its poses and the manual's definition alone: while a joint is
 * within 1% of the size of its lowest, the foot goes as far as the stillest of those within 3%.
 */
function slideInPoses({ rig, settings, files }, clip, duration, velocity) {
  const count = Math.round(60 * duration);
  const frames = sampleClip({ rig, settings, id: clip, files }, count, "modelMatrices");
  const resting = compile(documentOf({ output: { type: "final-output" } }, settings), rig).createInstance();
  const extent = (axis) => {
    const along = rig.joints.map((_, joint) => positionOf(resting.modelMatrices(), joint)[axis]);
    return Math.max(...along) - Math.min(...along);
  };
  const size = Math.max(...[0, 1, 2].map(extent));
  const isUnder = (joint, name) =>
    joint >= 0 && (rig.joints[joint].name === name || isUnder(rig.joints[joint].parent, name));
  let longest = 0;
  for (const foot of feetOf(rig)) {
    const joints = [...rig.joints.keys()].filter((joint) => isUnder(joint, foot.joint));
    const paths = joints.map((joint) => frames.map((frame) => positionOf(frame, joint)));
    let slid = [0, 0];
    for (let frame = 0; frame < 2 * count; frame++) {
      const moves = paths.flatMap((path) => {
        const [from, to] = path.slice(frame % count);
        const height = (Math.max(from[1], to[1]) - Math.min(...path.map(([, y]) => y))) / size;
        const move = [0, 2].map((axis) => to[axis] - from[axis] + (velocity[axis] * duration) / count);
        return height <= 0.03 ? { height, move } : [];
      });
      const stillest = moves.map(({ move }) => move).sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0];
      const least = moves.some(({ height }) => height <= 0.01) && stillest;
      slid = least ? [slid[0] + least[0], slid[1] + least[1]] : [0, 0];
      longest = Math.max(longest, Math.hypot(...slid));
    }
  }
  return longest;
}

test.each([
  ["mannequiny-0.3.0.glb", "run"],
  ["godot-robot.glb", "walk"],
  ["lumberjack.glb", "Walk"],
  ["gdbot.glb", "walk"],
  ["fox-animations.glb", "Walk"],
  ["sketchfab-fox.glb", "walk"],
  ["godot-enemy.glb", "walk"],
  ["spider-animations.glb", "Walk"],
])("on %s, the check gives the slide that the poses of %s have at half its velocity", async (file, clip) => {
  const character = await dropped(file);
  const { rig, settings } = character;
  const { velocity, duration } = footworkOf(rig, clip, settings);
  const half = velocity.map((part) => part / 2);
  const [{ amount }] = checkedSlides(
    playClip(rig, withVelocity(settings, clip, half), clip),
    feetOf(rig),
    3 * duration,
  );
  const expected = slideInPoses(character, clip, duration, half);
  expect(Math.abs(amount / expected - 1)).toBeLessThan(0.1);
});

test.each([
  ["mannequiny-0.3.0.glb", "run"],
  ["kaykit-knight/Knight.glb", "Running_Strafe_Left"],
])("on %s, no foot slides in %s at its measured velocity", async (file, clip) => {
  const { rig, settings } = await dropped(file);
  const { velocity } = footworkOf(rig, clip, settings);
  expect(checkedSlides(playClip(rig, withVelocity(settings, clip, velocity), clip), feetOf(rig), 2)).toEqual([]);
});
