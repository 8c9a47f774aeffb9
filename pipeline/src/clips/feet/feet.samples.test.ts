import { expect, test } from "vitest";
import { inStance, slidesOf, sweep } from "../testing/foot-slide.ts";
import { footworkOf, markedClips, readRig } from "../testing/rigs.ts";

const read = (file) => readRig(`../shared/samples/characters/${file}`);
const humanoid = await read("quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
const knight = await read("kaykit-knight/Knight.glb");

test.each([
  ["Walk_Loop", humanoid, 1],
  ["Jog_Fwd_Loop", humanoid, 1],
  ["Sprint_Loop", humanoid, 1],
  ["Walking_A", knight, 1],
  ["Running_A", knight, 1],
  ["Walking_Backwards", knight, -1],
])("%s has one contact for each foot, half a cycle apart, and goes straight", (clip, rig, direction) => {
  const { contacts, velocity, duration } = footworkOf(rig, clip);
  expect(contacts.map(({ foot }) => foot).sort((a, b) => a.localeCompare(b))).toEqual(["left", "right"]);
  // A landing cannot be placed more finely than the keys, of which the humanoid has 24 a second.
  expect(Math.abs(contacts[1].down - contacts[0].down - duration / 2)).toBeLessThan(1 / 24 + 1e-6);
  expect((direction * velocity[2]) / Math.hypot(...velocity)).toBeCloseTo(1, 2);
});

test("the humanoid's gaits measure faster in the order of their names", () => {
  const [walk, jog, sprint] = ["Walk", "Jog_Fwd", "Sprint"].map(
    (gait) => footworkOf(humanoid, `${gait}_Loop`).velocity[2],
  );
  expect(jog).toBeGreaterThan(walk);
  expect(sprint).toBeGreaterThan(jog);
});

test("the humanoid's planted feet slide little from walk to jog, with measured velocities and markers", () => {
  const gaits = ["Walk_Loop", "Jog_Fwd_Loop"];
  const footwork = Object.fromEntries(gaits.map((clip) => [clip, footworkOf(humanoid, clip)]));
  const marked = markedClips(humanoid, gaits);
  const clips = Object.fromEntries(gaits.map((clip) => [clip, { ...marked[clip], velocity: footwork[clip].velocity }]));
  const speeds = gaits.map((clip) => footwork[clip].velocity[2]);

  function worstSlide(range) {
    const frames = sweep(humanoid, { clips, rootMotion: { joint: "root" } }, range, 10);
    const slides = Object.entries({ left: "DEF-toe.L", right: "DEF-toe.R" }).flatMap(([side, ball]) => {
      const phases = (clip) => {
        const { contacts, duration } = footwork[clip];
        const { down, up } = contacts.find((contact) => contact.foot === side);
        return { down: down / duration, up: up / duration };
      };
      return slidesOf(frames, ball, (frame) => inStance(frame, phases));
    });
    expect(slides.length).toBeGreaterThanOrEqual(14);
    return Math.max(...slides);
  }

  const [swept, walking, jogging] = [speeds, [speeds[0], speeds[0]], [speeds[1], speeds[1]]].map(worstSlide);
  console.info("Metres of slide in the worst step:", { swept, walking, jogging, speeds });
  // A recording against regressions: these clips slide by themselves, so no figure follows from a formula.
  expect(swept).toBeLessThan(0.055);
});
