import { readBody } from "../body/read-body.ts";
import { matchJoints } from "../guess/match-joints.ts";
import { guessScale } from "../guess/size.ts";
import { guessStance } from "../guess/stance.ts";
import { SIDES } from "./anatomy.ts";
import { type GeneratedBody, plainBody } from "./disguise.ts";

const LIMBS = ["upperArm", "lowerArm", "hand", "upperLeg", "lowerLeg", "foot", "toes"] as const;
const HANDS = ["shoulder", "thumb1", "thumb3", "index1", "index3", "middle2"];

/** Each way in which the guesses about a generated body differ from the truth, in words. */
export function misreadings({ kind, disguise, rig, parts }: GeneratedBody): string[] {
  const [body, stance, plain] = [readBody(rig), guessStance(rig), plainBody(kind).rig];
  const partOf = (joint: number | undefined) => parts[joint ?? -1];
  const onBothSides = (names: readonly string[]) => names.flatMap((name) => SIDES.map(([side]) => `${side} ${name}`));
  const match = matchJoints(plain, rig);
  const matched = ["hips", "spine1", "neck", "head", ...onBothSides(kind === "biped" ? [...LIMBS, ...HANDS] : LIMBS)];
  const checks: [what: string, found: unknown, truth: unknown][] = [
    ["up", stance.up, disguise.up],
    ["facing", stance.facing, disguise.facing],
    ["scale", guessScale(rig), 1 / disguise.unitsPerMetre],
    ["spine", body.spine.map(partOf).join(), parts.filter((part) => part.startsWith("spine")).join()],
    [
      "feet",
      body.legs.map(({ foot }) => partOf(foot)).join(),
      onBothSides(kind === "biped" ? ["foot"] : ["hand", "foot"]).join(),
    ],
    ...LIMBS.flatMap((part): typeof checks => [
      [`left ${part}`, partOf(body.left[part]), `Left ${part}`],
      [`right ${part}`, partOf(body.right[part]), `Right ${part}`],
    ]),
    ...matched.map((part): (typeof checks)[number] => [
      `the match of ${part}`,
      partOf(rig.joints.findIndex(({ name }) => name === match.get(part))),
      part,
    ]),
  ];
  return checks.flatMap(([what, found, truth]) =>
    found === truth ? [] : `${what} is ${String(found)}, not ${String(truth)}`,
  );
}
