import { describe, expect, test } from "vitest";
import { modelOf } from "../../document/testing/models.ts";
import { inStance, slidesOf, sweep } from "../testing/foot-slide.ts";
import { footworkOf, markedClips, readRig } from "../testing/rigs.ts";
import { acceptContacts } from "./accept-contacts.ts";

const rig = await readRig("public/samples/mannequin.glb");

/** As the mannequin's gaits are authored: keys at 30 a second, and the left foot lands on the first. */
function gait(velocity, keys, stanceKeys) {
  const contact = (first) => ({ down: first / keys, up: ((first + stanceKeys) % keys) / keys });
  return { velocity, duration: keys / 30, left: contact(0), right: contact(keys / 2) };
}
const GAITS = { Walk: gait(1.4, 32, 18), Run: gait(4, 22, 6), WalkBackward: gait(-1, 32, 18) };

const root = rig.joints.findIndex(({ name }) => name === "root");
const withoutTravel = (clip) => ({ ...clip, tracks: clip.tracks.filter(({ target }) => target !== root) });
const inPlace = { ...rig, animations: rig.animations.map(withoutTravel) };

describe.each(Object.entries(GAITS))("%s", (clip, facts) => {
  test.each([
    ["travelling", rig, 1, 0],
    ["in place", inPlace, 1, facts.velocity],
    ["in place, tiny", inPlace, 0.01, facts.velocity],
    ["in place, huge", inPlace, 100, facts.velocity],
  ])("%s: contacts are found to within a key, and the velocity to 1%", (_, character, scale, expected) => {
    const { contacts, velocity } = footworkOf(character, clip, { scale });
    expect(contacts.map(({ foot }) => foot).sort((a, b) => a.localeCompare(b))).toEqual(["left", "right"]);
    for (const contact of contacts) {
      for (const end of ["down", "up"]) {
        const laps = contact[end] / facts.duration - facts[contact.foot][end];
        expect(Math.abs(laps - Math.round(laps)) * facts.duration).toBeLessThan(1 / 30);
      }
    }
    const error = Math.hypot(velocity[0], velocity[1], velocity[2] - expected * scale);
    expect(error / scale).toBeLessThan(0.01 * Math.abs(facts.velocity));
  });
});

test("standing still has no contacts to mark", () => {
  expect(footworkOf(rig, "Idle").contacts).toEqual([]);
});

test("accepting replaces earlier footfalls, keeps all else, and follows the other clips' kind of marker", () => {
  const contacts = [{ foot: "left", down: 0.8, up: 0.4 }];
  const accept = (clips) => acceptContacts("a", contacts, { duration: 1, footsteps: true })(modelOf({}, { clips }));
  const shout = { name: "shout", time: 0.2 };
  const a = { markers: [{ name: "leftFoot", time: 0 }], events: [{ name: "leftStep", time: 0, payload: 7 }, shout] };
  expect(accept({ a }).settings.clips.a).toEqual({
    markers: [{ name: "leftStance", time: 0.1 }],
    events: [shout, { name: "leftStep", time: 0.8, payload: 7 }],
  });
  expect(accept({ b: a }).settings.clips.a.markers).toEqual([{ name: "leftFoot", time: 0.8 }]);
});

test.each([
  ["left", "toe.L"],
  ["right", "toe.R"],
])("from walk to run under root motion, the planted %s foot slides less than 3 cm a step", (side, ball) => {
  const settings = { clips: markedClips(rig, ["Walk", "Run"]), rootMotion: { joint: "root" } };
  const frames = sweep(rig, settings, [1.4, 4], 10);
  const standing = Math.min(...sweep(rig, settings, [1.4, 1.4], 2).map(({ joints }) => joints.get(ball)[1]));
  // Planted by what the clips say, and by what one sees: the ball of the foot within 1 cm of the floor.
  const byClips = slidesOf(frames, ball, (frame) => inStance(frame, (clip) => GAITS[clip][side]));
  const byHeight = slidesOf(frames, ball, ({ joints }) => joints.get(ball)[1] < standing + 0.01);
  for (const slides of [byClips, byHeight]) {
    expect(slides.length).toBeGreaterThanOrEqual(10);
    expect(Math.max(...slides)).toBeLessThan(0.03);
  }
});
