import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { compileLinked, compileTolerant } from "../load/compile-linked.ts";
import { readGltf } from "../gltf/index.ts";

const loose = (text) => text.normalize("NFD");
const tight = (text) => text.normalize("NFC");

async function mannequinWith(names) {
  const io = new NodeIO();
  const model = await io.readBinary(readFileSync("public/samples/mannequin.glb"));
  for (const each of [...model.getRoot().listNodes(), ...model.getRoot().listAnimations()]) {
    each.setName(names[each.getName()] ?? each.getName());
  }
  return readGltf(await io.writeBinary(model));
}

/** `declare` spells each name where it is given, and `refer` where it is referred to. */
function graphOf(declare, refer) {
  const motion = (clip) => ({ type: "motion", attributes: { clips: [{ clip }] } });
  const nodes = {
    [declare("entrée")]: { type: "parameters" },
    idle: motion("Idle"),
    wave: motion(refer("salué")),
    mix: {
      type: "blend-two",
      attributes: { mask: refer("côté") },
      inputs: { pose1: "idle.pose", pose2: "wave.pose", weight: refer("entrée.mêlé") },
    },
    out: { type: "final-output", inputs: { pose: "mix.pose" } },
  };
  return {
    format: "animgraph",
    version: 1,
    parameters: { [declare("mêlé")]: { type: "float" } },
    clips: { [declare("salué")]: { file: refer("à\\b.glb"), animation: refer("Allée") } },
    masks: { [declare("côté")]: { [refer("tête")]: 1 } },
    root: { type: "state-machine", entry: refer("été"), nodes: { [declare("été")]: { type: "blend-tree", nodes } } },
  };
}

test("a name is the same however its accents are composed", async () => {
  async function play(declare, refer) {
    const rig = await mannequinWith({ head: declare("tête"), Wave: declare("Allée") });
    const instance = compileLinked(graphOf(declare, refer), rig, {
      files: { [declare("à/b.glb")]: rig },
    }).createInstance();
    instance.set(refer("mêlé"), 0.7);
    instance.update(0.4);
    expect(instance.isIn(refer("été"))).toBe(true);
    return [...instance.localPose()];
  }
  const plain = (text) => loose(text).replace(/\p{M}/gu, "");
  const expected = await play(plain, plain);
  expect(await play(loose, tight)).toEqual(expected);
  expect(await play(tight, loose)).toEqual(expected);
});

test("names that differ only in composition are not guessed between", async () => {
  const rig = await mannequinWith({ head: tight("tête"), neck: loose("tête") });
  const masks = { [tight("é")]: {}, [loose("é")]: {}, top: { tête: 1 } };
  const { diagnostics } = compileTolerant({ ...graphOf(tight, tight), masks }, rig);
  const messageOf = (code) => diagnostics.find((each) => each.code === code)?.message;
  expect(messageOf("duplicate-key")).toMatch(/"é".*accents are composed/);
  expect(messageOf("unknown-joint")).toMatch(/accents composed differently.*"tête#\d+" or "tête#\d+"/);
});
