import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { convertModel } from "../../../pipeline/src/import/converters.ts";
import type { Dice } from "../dice.ts";
import { playBriefly } from "../inputs/game.ts";
import { mutateBytes, mutateLines } from "../inputs/mutate.ts";
import { randomNumber } from "../inputs/numbers.ts";
import { bvhText, fbxText } from "../testing/helpers.js";
import { count, refusal, type Tally, type Target, type Verdict } from "../verdict.ts";
import { clipDocument } from "./gltf.ts";

/** A damaged file is refused with a clear error, or else becomes a model that plays. */
async function tryConverting(dice: Dice, tally: Tally, path: string, sound: Uint8Array): Promise<Verdict> {
  const bytes = dice.chance(0.8) ? mutateLines(dice, sound) : mutateBytes(dice, sound);
  let rig;
  try {
    const converted = await convertModel({ path, bytes, readBeside: async () => undefined });
    if (!converted) return "refused";
    count(tally, "converted");
    rig = await readGltf(converted.glb);
  } catch (error) {
    return refusal(error);
  }
  if (rig.animations.length > 0 && rig.joints.length > 0) playBriefly(dice, compile(clipDocument(dice, rig), rig));
  return "accepted";
}

export const fbx: Target = (dice, tally) => {
  const sound = fbxText({
    zUp: dice.chance(0.5),
    inheritType: dice.below(3),
    hipsGrowTo: dice.pick([undefined, [1, 2, 3], [0, 0, 0]]),
    ...dice.pick([{}, { texture: "skin.png" }, { texture: "skin.png", bitangent: -1 }]),
  });
  return tryConverting(dice, tally, "hero.fbx", sound);
};

export const bvh: Target = (dice, tally) => {
  const bonePositions = dice.chance(0.3);
  const frame = () => Array.from({ length: bonePositions ? 18 : 12 }, () => 90 * randomNumber(dice, 0));
  const [order, scale] = [dice.pick(["ZXY", "XYZ", "YZX"]), dice.pick([0, 0.01, 1, 10])];
  const sound = bvhText({ frames: dice.list(1, 6, frame), order, scale, bonePositions });
  return tryConverting(dice, tally, "take.bvh", Buffer.from(sound));
};
