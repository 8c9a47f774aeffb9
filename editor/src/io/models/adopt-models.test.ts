import { readFileSync } from "node:fs";
import { setMatch } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { clipIds, removeClips } from "@animgraph/pipeline/document/edits/clips/clips.ts";
import { setEntry, setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { compileTolerant, parseDocument } from "@animgraph/runtime/authoring";
import { compileLinked } from "@animgraph/runtime/load";
import fc from "fast-check";
import { Vector3 } from "three";
import { beforeEach, expect, test, vi } from "vitest";
import { shallow } from "zustand/vanilla/shallow";
import { about, bipedFile, conventions, mixamoFile } from "../../../../e2e/support/bipeds.ts";
import { isLoading } from "../../state/page/loading.ts";
import { emptyDocument } from "../../state/project/document.ts";
import { openDocument } from "../../state/testing/open-document.ts";
import { currentCharacter, currentFiles, currentModel, currentProject, edit } from "../../state/workspace.ts";
import { noticeStore } from "../../ui/notices.ts";
import { adoptModels } from "./adopt-models.ts";

const mannequin = readFileSync("public/samples/mannequin.glb");
vi.stubGlobal("fetch", () => Promise.resolve(new Response(mannequin)));

async function drop(files) {
  const models = Object.entries(files).map(async ([path, bytes]) => ({
    path,
    character: await readCharacter({ fileName: path.split("/").at(-1), bytes: await bytes, resources: new Map() }),
  }));
  adoptModels(await Promise.all(models));
}

async function open(document) {
  openDocument(document);
  await vi.waitUntil(() => !isLoading());
}

const current = () => toDocument(currentModel());
const rig = () => currentCharacter().rig;
const notice = () => noticeStore.getState().notices.at(-1);
const noticeText = () => [notice().title, ...notice().lines].join("\n");
const problems = () => compileTolerant(current(), rig(), currentProject().findSources(current(), rig())).diagnostics;
const near = (values) => values.map((value) => expect.closeTo(value, 3));

/** The open document's clip at its end, a second in. */
function play(clip) {
  const motion = { type: "motion", attributes: { clips: [{ clip }], loop: false } };
  const nodes = { motion, output: { type: "final-output", inputs: { pose: "motion.pose" } } };
  const document = { ...current(), root: { type: "blend-tree", nodes } };
  const instance = compileLinked(document, rig(), currentProject().findSources(document, rig())).createInstance();
  instance.update(1);
  const matrices = instance.modelMatrices().slice();
  const at = (joint) =>
    new Vector3().fromArray(matrices, 16 * rig().joints.findIndex(({ name }) => name === joint) + 12);
  return { at, travel: [...instance.rootMotion.t] };
}

const WALK = { travel: [0, 0, 1.5] };
const thirdPerson = parseDocument(readFileSync("public/samples/third-person.animgraph.json"));

beforeEach(() => open({ ...emptyDocument(), character: "mannequin.glb" }));

test("of a Mixamo folder with the skin in every file, the still one is the body, in one undo step", async () => {
  const before = current();
  await drop({
    "pack/Running.glb": mixamoFile({ clips: [{ travel: [0, 0, 3] }] }),
    "pack/Remy.glb": mixamoFile({ clips: [{ seconds: 1 / 30 }] }),
    "pack/Walking.glb": mixamoFile({ clips: [WALK] }),
  });
  expect(current()).toMatchObject({ character: "pack/Remy.glb", rootMotion: { joint: "mixamorig:Hips" } });
  expect(current().clips).toEqual({
    Running: { file: "pack/Running.glb", animation: "mixamo.com" },
    Walking: { file: "pack/Walking.glb", animation: "mixamo.com" },
  });
  expect([current().skeletons, current().scale, current().up]).toEqual([undefined, undefined, undefined]);
  expect(current().mirror.joints["mixamorig:LeftHandIndex2"]).toBe("mixamorig:RightHandIndex2");
  expect(play("Walking").travel).toEqual(near([0, 0, 1.5]));
  expect(notice().title).toBe("Remy.glb is now the character");
  currentProject().undo();
  expect([current(), notice()]).toEqual([before, undefined]);
});

test("when every file is a clip with its skin, one is the body and still gives its clip; later ones add clips", async () => {
  await drop({ "Idle.glb": mixamoFile({ clips: [{}] }), "Walk.glb": mixamoFile({ clips: [WALK] }) });
  await drop({ "Hit.glb": mixamoFile({ clips: [{}] }), "Jump.glb": mixamoFile({ clips: [{}] }) });
  expect(current().character).toBe("Idle.glb");
  expect(Object.keys(current().clips).sort()).toEqual(["Hit", "Idle", "Jump", "Walk"]);
  expect(problems().filter(({ severity }) => severity === "error")).toEqual([]);
});

test("across namespaces the extra joint is listed, bones keep their length, travel doubles and feet stay down", async () => {
  // With thighs level and shins upright, the hips sink by the thigh's 0.45 m.
  const bend = (joint, degrees) =>
    ["Left", "Right"].map((side) => [`mixamorig1:${side}${joint}`, about([1, 0, 0], degrees)]);
  const turns = Object.fromEntries([
    ...bend("UpLeg", -90),
    ...bend("Leg", 90),
    ["mixamorig1:Tail", about([0, 1, 0], 20)],
  ]);
  const source = { prefix: "mixamorig1:", extra: { "mixamorig1:Tail": "mixamorig1:Hips" }, mesh: false };
  await drop({
    "Giant.glb": mixamoFile({ size: 2 }),
    "Squat.glb": mixamoFile({ ...source, clips: [{ travel: [0, -0.45, 1.5], turns }] }),
    "Walk.glb": mixamoFile({ ...source, clips: [WALK] }),
  });
  expect(Object.keys(current().skeletons)).toEqual(["mixamorig1"]);
  expect(noticeText()).toContain(`${rig().joints.length} of the character's ${rig().joints.length} joints match`);
  expect(noticeText()).toContain("not used: mixamorig1:Tail.");

  const { at, travel } = play("Squat");
  expect(travel).toEqual(near([0, 0, 3]));
  expect(at("mixamorig:LeftLeg").sub(at("mixamorig:LeftUpLeg")).toArray()).toEqual(near([0, 0, 0.9]));
  expect([at("mixamorig:LeftToeBase").y, at("mixamorig:RightToeBase").y]).toEqual(near([0, 0]));
});

test("of two joints called Hand only the animated one moves, and the match is reported", async () => {
  const rename = (name) => name.replace(/mixamorig:(Left|Right)Hand$/, "Hand").replace("mixamorig:LeftFoot", "foot.L");
  const clips = [{ turns: { "mixamorig:RightHand": about([0, 0, 1], 90) } }];
  // One more node before the hands gives them other numbers in this file.
  const longer = { ...conventions.mixamo, neck: "Neck Neck1 Head HeadTop_End" };
  await drop({ "Body.glb": mixamoFile({ rename }), "Wave.glb": bipedFile(longer, { rename, clips, mesh: false }) });
  expect(notice().severity).toBe("warning");
  expect(noticeText()).toMatch(/Ambiguous.*: Hand#\d+, Hand#\d+\./);
  const { at } = play("Wave");
  expect(at("mixamorig:LeftHandIndex1").toArray()).toEqual(near([0.78, 1.43, 0.01]));
  expect(at("mixamorig:RightHandIndex1").toArray()).toEqual(near([-0.7, 1.35, 0.01]));
});

test("a later file shares the corrected entry, and another skeleton gets its own", async () => {
  await drop({ "Walk.glb": mixamoFile({ mesh: false, clips: [WALK] }) });
  expect(current().character).toBe("mannequin.glb");
  edit(setMatch("mixamorig", "neck", ""));
  await drop({
    "Run.glb": mixamoFile({ mesh: false, clips: [WALK] }),
    "Roll.glb": bipedFile(conventions.unreal, { mesh: false, clips: [WALK] }),
  });
  const skeletons = Object.entries(current().clips).map(([id, { skeleton }]) => [id, skeleton]);
  expect(Object.fromEntries(skeletons)).toEqual({ "Walk 2": "mixamorig", "Run 2": "mixamorig", Roll: "Roll" });
  expect(current().skeletons.mixamorig.joints.neck).toBe("");
});

test("a clip file that is replaced by one with another skeleton is fitted anew", async () => {
  await drop({ "Stroll.glb": mixamoFile({ mesh: false, clips: [WALK] }) });
  await drop({ "Stroll.glb": bipedFile(conventions.unreal, { mesh: false, clips: [WALK] }) });
  expect([...currentFiles().keys()]).toEqual(["Stroll.glb", "Stroll 2.glb"]);
  notice().otherAction.run();
  expect([...currentFiles().keys()]).toEqual(["Stroll.glb"]);
  expect(Object.values(current().skeletons).map(({ joints }) => joints.hips)).toEqual(["pelvis"]);
});

test("a character that is exported again under its name takes the graph along to its new joints", async () => {
  await drop({ "hero.glb": mixamoFile({}), "Walk.glb": mixamoFile({ clips: [WALK] }) });
  edit(setEntry("masks", "hand", { "mixamorig:LeftHand": 0.5 }));
  await drop({ "hero.glb": mixamoFile({ prefix: "hero:" }) });
  expect(problems().filter(({ severity }) => severity === "error")).toEqual([]);
  expect(current()).toMatchObject({ masks: { hand: { "hero:LeftHand": 0.5 } }, rootMotion: { joint: "hero:Hips" } });
  expect(current().mirror.joints["hero:LeftHand"]).toBe("hero:RightHand");
  expect(play("Walk").travel).toEqual(near([0, 0, 1.5]));
});

test("a new export of the second of two namesakes replaces that one", async () => {
  const stroll = (travel, seconds) => mixamoFile({ mesh: false, clips: [{ travel, seconds }] });
  const [forward, sideways, slower] = await Promise.all([stroll([0, 0, 1]), stroll([1, 0, 0]), stroll([1, 0, 0], 2)]);
  for (const bytes of [forward, sideways, slower]) await drop({ "Stroll.glb": bytes });
  expect(Object.fromEntries(currentFiles())).toEqual({ "Stroll.glb": forward, "Stroll 2.glb": slower });
});

test("a file that is dropped again unchanged makes no undo step", async () => {
  for (const _ of [1, 2]) await drop({ "Stroll.glb": mixamoFile({ mesh: false, clips: [WALK] }) });
  expect(currentProject().document.getState().past).toHaveLength(1);
  expect(notice().title).toBe("The project has these files already");
});

test("after any drops, reversals and removals the project holds just the files that it names, and undo retraces them", async () => {
  const contents = await Promise.all([
    mixamoFile(),
    mixamoFile({ clips: [{ name: "Hop", ...WALK }] }),
    bipedFile(conventions.unreal, { clips: [{ name: "Skip" }] }),
    mixamoFile({ mesh: false, clips: [WALK] }),
    mixamoFile({ mesh: false, clips: [{ travel: [1, 0, 0] }] }),
  ]);
  const dropping = fc.tuple(
    fc.constantFrom("hero.glb", "Hero.glb", "a/hero.glb", "move.glb"),
    fc.constantFrom(...contents),
  );
  const action = fc.oneof({ arbitrary: dropping, weight: 2 }, fc.constantFrom("reverse", "remove"));
  const state = () => [currentModel(), new Map(currentFiles()), rig()];
  const property = fc.asyncProperty(fc.array(action, { minLength: 6, maxLength: 6 }), async (actions) => {
    await open({ ...emptyDocument(), character: "mannequin.glb" });
    const stops = [state()];
    for (const each of actions) {
      if (each === "reverse") notice()?.otherAction?.run();
      else if (each === "remove") edit(removeClips(clipIds(currentModel()).slice(0, 1)));
      else await drop({ [each[0]]: each[1].slice() });
      const { character, clips = {} } = current();
      const named = new Set([character, ...Object.values(clips).map(({ file }) => file ?? character)]);
      named.delete("mannequin.glb");
      expect(new Set(currentFiles().keys())).toEqual(named);
      stops.splice(currentProject().document.getState().past.length, Infinity, state());
    }
    for (const [model, files, character] of stops.toReversed()) {
      expect(currentModel()).toBe(model);
      expect(rig()).toBe(character);
      expect(shallow(currentFiles(), files)).toBe(true);
      currentProject().undo();
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a slip in the character's path does not cost the project its file", async () => {
  await drop({ "hero.glb": mixamoFile() });
  edit(setSetting("character", "herp.glb"));
  expect([...currentFiles().keys()]).toEqual(["hero.glb"]);
});

test("a former character that is dropped again can take its place back, with its clips as its own", async () => {
  await open(thirdPerson);
  await drop({ "Remy.glb": mixamoFile() });
  await drop({ "mannequin.glb": mannequin });
  expect(notice().otherAction.label).toBe("Make it the character");
  notice().otherAction.run();
  const { character, masks, rootMotion, clips, skeletons } = current();
  expect([character, masks, rootMotion]).toEqual(["mannequin.glb", thirdPerson.masks, thirdPerson.rootMotion]);
  expect([Object.keys(clips), clips.Run]).toEqual([Object.keys(thirdPerson.clips), thirdPerson.clips.Run]);
  expect([skeletons, problems()]).toEqual([undefined, []]);
});

test("a body with clips becomes the character, and the notice can take its clips only", async () => {
  await open(thirdPerson);
  await drop({ "Dance.glb": mixamoFile({ clips: [{}] }) });
  expect([current().character, notice().otherAction.label]).toEqual(["Dance.glb", "Use its clips only"]);
  notice().otherAction.run();
  const { skeletons: _, clips, ...rest } = current();
  const { Dance, ...others } = clips;
  expect({ ...rest, clips: others }).toEqual(thirdPerson);
  expect([Dance.file, problems()]).toEqual(["Dance.glb", []]);
});

test("a graph's own character and clip files are taken as they are, wherever it keeps them", async () => {
  const clips = { walk: { file: "moves/walk.glb", animation: 0 } };
  await open({ ...emptyDocument(), character: "models/hero.glb", clips });
  const before = current();
  await drop({ "Walk.glb": mixamoFile({ clips: [WALK] }), "Hero.glb": mixamoFile({ whole: { scale: 100 } }) });
  expect(current()).toEqual(before);
  expect([...currentFiles().keys()].sort()).toEqual(["models/hero.glb", "moves/walk.glb"]);
});

test("a finished graph moves to another character, on to a third, and back", async () => {
  await open(thirdPerson);
  const stride = play("Run").travel[2];
  const before = play("Idle");
  const leg =
    before.at("thigh.L").distanceTo(before.at("shin.L")) + before.at("shin.L").distanceTo(before.at("foot.L"));
  const whole = { turn: about([1, 0, 0], 90), scale: 100 };
  await drop({ "Giant.glb": mixamoFile({ size: 2, whole, clips: [{ name: "Armature|Hit" }] }) });
  expect(problems()).toEqual([]);
  expect(current()).toMatchObject({ scale: 0.01, up: "+z", rootMotion: { joint: "mixamorig:Hips" } });
  expect(current().clips.Hit).toEqual({ animation: "Armature|Hit" });
  expect(current().clips.Run).toEqual({ ...thirdPerson.clips.Run, file: "mannequin.glb", skeleton: "mannequin" });
  expect([...currentFiles().keys()].sort()).toEqual(["Giant.glb", "mannequin.glb"]);
  // The giant's legs are 1.8 m long.
  expect(play("Run").travel[2]).toBeCloseTo((stride * 1.8) / leg, 2);
  expect(current().clips.JumpForward.velocity[2]).toBeCloseTo((4 * 1.8) / leg, 2);
  const upperBody = rig()
    .joints.map(({ name }) => name)
    .filter((name) => /Spine|Neck|Head|Shoulder|:\w+Arm|Hand/.test(name));
  expect(Object.keys(current().masks.upperBody).sort()).toEqual(upperBody.sort());

  await drop({ "Manny.glb": bipedFile(conventions.unreal) });
  expect(problems()).toEqual([]);
  expect([current().scale, current().up, current().rootMotion]).toEqual([undefined, undefined, { joint: "root" }]);
  expect(current().skeletons.mixamorig).toMatchObject({ up: "+z", hips: "pelvis" });
  expect(play("Run").travel[2]).toBeCloseTo((stride * 0.9) / leg, 2);

  for (const _ of [1, 2]) currentProject().undo();
  expect([current(), problems()]).toEqual([thirdPerson, []]);
});

test("a character's own Run keeps the graph travelling, whether or not it is in place", async () => {
  const nodes = { run: { type: "motion", attributes: { clips: [{ clip: "Run" }] } }, output: { type: "final-output" } };
  await open({
    ...emptyDocument(),
    character: "First.glb",
    rootMotion: { joint: "mixamorig:Hips" },
    root: { type: "blend-tree", nodes },
  });
  await drop({ "First.glb": mixamoFile({ clips: [{ name: "Run", travel: [1, 0, 6], seconds: 2 }] }) });
  await drop({ "Still.glb": mixamoFile({ size: 2, clips: [{ name: "Run" }] }) });
  expect(play("Run").travel).toEqual(near([1, 0, 6]));
  expect(noticeText()).toContain("It brings its own Run.");
  await drop({ "Fast.glb": mixamoFile({ clips: [{ name: "Run", travel: [0, 0, 5] }] }) });
  expect(play("Run").travel).toEqual(near([0, 0, 5]));
});

test("masks inside nodes are carried too, and what the new character lacks is named", async () => {
  const mask = { "forearm.L": 0.5, "clavicle.L": 1 };
  const nodes = { mix: { type: "blend-two", attributes: { mask } }, output: { type: "final-output" } };
  await open({ ...emptyDocument(), character: "mannequin.glb", root: { type: "blend-tree", nodes } });
  edit(setEntry("masks", "face", { Face: 1 }));
  edit(setSetting("mirror", { joints: { "hand.L": "foot.R" } }));
  await drop({ "Stub.glb": bipedFile({ ...conventions.unreal, arm: "upperarm_* lowerarm_* hand_*" }) });
  expect(current().root.nodes.mix.attributes.mask).toEqual({ lowerarm_l: 0.5 });
  expect(current().masks.face).toEqual({ Face: 1 });
  expect(current().mirror.joints.hand_l).toBe("foot_r");
  expect(noticeText()).toContain("no match for Face, clavicle.L, which the graph used.");
});
