import { Matrix4 } from "three";
import { expect, test } from "vitest";
import { compileTolerant } from "../../authoring.ts";
import { compileTolerant as compileForGame } from "../../load/compile-linked.ts";
import { documentOf, motion } from "../../testing/graphs.ts";
import { about } from "../../testing/pose-model.ts";
import { makeStrider, MID_JUMP, STRIDER, walking } from "../../testing/striders.ts";
import { checkFit, guessGrounding, guessSettings, guessSkeleton } from "../index.ts";

const mesh = new Matrix4();
const walk = (options) => (phase) => walking(phase, options);
const told = (diagnostics) => diagnostics.map(({ path, message }) => `${path.join(".")}: ${message}`);
const own = (build, settings = {}) => told(checkFit(settings, makeStrider({ mesh, ...build })));

function borrowed(clips, entry = STRIDER, character = makeStrider({ mesh }), settings = {}) {
  const entries = Object.keys(clips).map((id) => [
    id,
    { file: "source", ...(entry && { skeleton: "other" }), ...settings },
  ]);
  const document = { clips: Object.fromEntries(entries), skeletons: { other: entry || {} } };
  return told(checkFit(document, character, { source: makeStrider({ clips }) }));
}

const VARIED = {
  a: walk({ direction: -1 }),
  b: walk({ lift: 2 }),
  c: walk({ hips: about("x", 90) }),
  d: walk({ hips: about("y", 90) }),
  e: walk(),
};

test("backward, airborne, lying and sideways clips are normal beside one that walks", () => {
  expect(own({ clips: VARIED, rest: MID_JUMP })).toEqual([]);
  const { a, b, c, d, e } = VARIED;
  for (const odd of [a, b, c, d]) expect(borrowed({ odd, e })).toEqual([]);
});

test("so is a single clip whose name says what it does, or that lies in a file that stands", () => {
  for (const clips of [{ "Walk Back": VARIED.a }, { Flying: VARIED.b }, { Take: VARIED.c }, { Strafe: VARIED.d }]) {
    expect([...own({ clips }), ...borrowed(clips)]).toEqual([]);
  }
});

test("a character that lies down is told its Up", () => {
  const build = { armature: about("x", 90), clips: { walk: walk() } };
  expect(own(build)).toEqual([
    expect.stringMatching(/^up: The character lies down, \d\d° from upright. Set Up to \+z\.$/),
  ]);
  expect(own(build, { up: "+z" })).toEqual([]);
});

test("a character that walks backward or sideways is told its Facing", () => {
  const build = { armature: about("y", 180), clips: { walk: walk() } };
  expect(own(build)).toEqual(["facing: The character walks backward, 180° from forward. Set Facing to -z."]);
  expect(own(build, { facing: "+x" })).toEqual([
    "facing: The character walks sideways, 90° from forward. Set Facing to -z.",
  ]);
  expect(own(build, { facing: "-z" })).toEqual([]);
  expect(own({ armature: about("y", 180) })).toEqual([
    "facing: The character faces backward, 180° from forward. Set Facing to -z.",
  ]);
});

test("a character whose own clips float is told by how much, in metres", () => {
  // Its toes stand 2 cm high.
  expect(own({ clips: { walk: walk({ lift: 0.58 }) } }, { scale: 0.5 })).toEqual([
    expect.stringContaining("character: The character's feet stay 30 cm above the floor."),
  ]);
});

test("a character in centimetres is told of Scale", () => {
  expect(own({ size: 100 })).toEqual([expect.stringMatching(/^scale: The character is 1\d\d m across/)]);
  expect(own({ size: 100 }, { scale: 0.01 })).toEqual([]);
});

test("borrowed clips that float lead to Grounding, which is guessed and fixes them", () => {
  const clips = { walk: walk({ lift: 0.42 }) };
  expect(borrowed(clips)).toEqual([
    expect.stringMatching(/^clips.walk.grounding: In "walk", the \w+ foot stays 42 cm above the floor\./),
  ]);
  const grounding = guessGrounding(makeStrider({ clips }), "walk");
  expect(borrowed(clips, STRIDER, undefined, { grounding })).toEqual([]);
  expect(guessGrounding(makeStrider({ clips: { walk: walk() } }), "walk")).toBeUndefined();
});

test("a limb that is matched to nothing leads to its match", () => {
  expect(borrowed({ walk: walk() }, { ...STRIDER, joints: { LeftArm: "" } })).toEqual([
    expect.stringMatching(/^skeletons.other.joints.LeftArm: In "walk", the left upper arm points \d\d° away/),
  ]);
});

test("arms that are matched to the other side lead to the matches", () => {
  const pairs = ["Arm", "ForeArm", "Hand"].flatMap((part) => [
    [`Left${part}`, `Right${part}`],
    [`Right${part}`, `Left${part}`],
  ]);
  expect(borrowed({ walk: walk() }, { ...STRIDER, joints: Object.fromEntries(pairs) })).toEqual([
    expect.stringMatching(
      /^skeletons.other.joints: In "walk", the arms follow one side of the source and the legs the other/,
    ),
  ]);
});

test("a clip that is copied to longer legs leads to its skeleton", () => {
  // The ankle is 0.05 + 0.45 cos θ too low, and least so near the widest swing of 25°.
  expect(borrowed({ walk: walk() }, false, makeStrider({ size: 1.5, mesh }))).toEqual([
    expect.stringMatching(/^clips.walk.skeleton: In "walk", the \w+ foot sinks 4[67] cm below the floor\./),
  ]);
});

test("a take that heads backward leads to the skeleton's Facing, which is guessed by playing it", () => {
  const clips = { take: walk({ hips: about("y", 180) }) };
  expect(borrowed(clips)).toEqual([
    expect.stringMatching(/^skeletons.other.facing: In "take", the character faces 1[78]\d° away/),
  ]);
  const entry = guessSkeleton(makeStrider({ mesh }), makeStrider({ clips }));
  expect(entry.facing).toBe("-z");
  expect(borrowed(clips, entry)).toEqual([]);
});

test("a body with no front is doubted, until the document says where it faces", () => {
  const flat = { t: [0, -0.08, 0] };
  const rig = makeStrider({ armature: about("y", 90), rest: { LeftToeBase: flat, RightToeBase: flat } });
  const nameless = { ...rig, joints: rig.joints.map((joint, at) => ({ ...joint, name: `j${at}` })) };
  const guessed = guessSettings(nameless);
  expect(told(checkFit(guessed, nameless))).toEqual([expect.stringMatching(/^facing: Which way it faces is unclear/)]);
  expect(checkFit({ ...guessed, facing: guessed.facing === "+x" ? "-x" : "+x" }, nameless)).toEqual([]);
});

test("tools get the warnings from compiling, and games do not", () => {
  const rig = makeStrider({ armature: about("y", 180), clips: { walk: walk() }, mesh });
  const document = documentOf({ out: motion("walk") });
  expect(compileTolerant(document, rig).diagnostics).toMatchObject([
    { severity: "warning", code: "bad-fit", path: ["facing"] },
  ]);
  expect(compileForGame(document, rig).diagnostics).toEqual([]);
});

test.each([undefined, 3, { clips: [], skeletons: 7, up: "down" }, { clips: { a: { file: "gone", skeleton: 1 } } }])(
  "the mistakes of %j are left to compiling",
  (document) => expect(checkFit(document, makeStrider({ mesh }))).toEqual([]),
);
