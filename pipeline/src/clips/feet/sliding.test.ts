import { compile } from "@animgraph/runtime";
import { describe, expect, test } from "vitest";
import { withVelocitiesFollowing } from "../../document/edits/clips/velocities.ts";
import { setSetting } from "../../document/edits/settings.ts";
import { documentOf, modelOf } from "../../document/testing/models.ts";
import { checkedSlides, playClip } from "../testing/foot-slide.ts";
import { footworkOf } from "../testing/rigs.ts";
import { makeWalker } from "../testing/walkers.ts";

const rootMotion = { joint: "root" };
const walking = (speed) => ({ rootMotion, clips: { Walk: { velocity: [0, 0, speed] } } });
/** The seconds for which a foot is planted. Of these, the check may miss a frame at each end. */
const [STANCE, FRAME] = [0.6, 1 / 60];

function expectSlide([slide, ...others], excess) {
  expect(others).toEqual([]);
  expect(Math.abs(slide.amount / excess - STANCE)).toBeLessThanOrEqual(2 * FRAME);
}

describe.each([1, 2, 3, 4])("on %d pairs of legs", (pairs) => {
  test.each([0, 0.5, -0.2])("whose nodes rest %d m above the floor, a foot slides by its excess speed", (hover) => {
    const { rig, feet } = makeWalker(pairs, { Walk: { speed: 1 } }, { hover });
    const slidesAt = (speed) => checkedSlides(playClip(rig, walking(speed), "Walk"), feet, 2.5);
    expect(slidesAt(1)).toEqual([]);
    expectSlide(slidesAt(1.25), 0.25);
    expectSlide(slidesAt(0), 1);
  });

  test("one foot that slips is found while the others hold", () => {
    const { rig, feet } = makeWalker(pairs, { Walk: { speed: 1, paces: { paw1: 1.5 } } });
    const slides = checkedSlides(playClip(rig, walking(1), "Walk"), feet, 2.5);
    expectSlide(slides, 0.5);
    expect(slides[0].joint).toBe("paw1");
  });
});

test.each([
  [0.01, ["Glide"]],
  [0.05, []],
  [0.5, []],
])("feet that are carried along %d m above where they walk slide in %j", (lift, clips) => {
  const { rig, feet } = makeWalker(1, { Walk: { speed: 1 }, Glide: { speed: 0, lift } });
  const motion = (clip) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  const nodes = {
    parameters: { type: "parameters" },
    walk: motion("Walk"),
    glide: motion("Glide"),
    blend: { type: "blend-two", inputs: { pose1: "walk.pose", pose2: "glide.pose", weight: "parameters.gliding" } },
    output: { type: "final-output", inputs: { pose: "blend.pose" } },
  };
  const settings = walking(1);
  settings.clips.Glide = settings.clips.Walk;
  const document = documentOf(nodes, { ...settings, parameters: { gliding: { type: "float" } } });
  const instance = compile(document, rig).createInstance();
  const slides = checkedSlides(instance, feet, 2, (time) => instance.set("gliding", Math.floor(time)));
  expect(slides.map(({ clip }) => clip)).toEqual(clips);
});

test.each(["-z", "+x", "-x"])("planted feet stay planted when Facing changes to %s", (facing) => {
  const { rig, feet } = makeWalker(2, { Walk: { speed: 1 } });
  const slidesAfter = (edit) => checkedSlides(playClip(rig, edit(modelOf({}, walking(1))).settings, "Walk"), feet, 1.5);
  expect(slidesAfter(setSetting("facing", facing))).toHaveLength(1);
  expect(slidesAfter(withVelocitiesFollowing(setSetting("facing", facing)))).toEqual([]);
});

test.each([
  ["stays turned", 60, 60],
  ["is turned and sways", 60, 60.5],
])("a measured velocity holds the feet of a clip whose root %s", (_, from, to) => {
  const { rig, feet } = makeWalker(1, { Walk: { speed: 1 } });
  const yaw = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];
  const [times, values] = [Float32Array.of(0, 0.5, 1), Float32Array.from([from, to, from].flatMap(yaw))];
  rig.animations[0].tracks.push({ channel: "rotation", target: 0, interpolation: "linear", times, values });
  const { velocity } = footworkOf(rig, "Walk", { rootMotion }, { feet });
  expect(Math.hypot(...velocity)).toBeCloseTo(1, 1);
  expect(checkedSlides(playClip(rig, { rootMotion, clips: { Walk: { velocity } } }, "Walk"), feet, 2)).toEqual([]);
});
