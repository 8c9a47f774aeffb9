// Whether a character stands on the floor and walks forward, under a document's scale, up and facing.
import type { Diagnostic } from "../../format/diagnostics.ts";
import { documentFields } from "../../format/document-fields.ts";
import type { Facing, Up } from "../../format/document.ts";
import { uprightRotation } from "../../rig/correction.ts";
import { conjugate, minus, multiply, plus, rotate } from "../../rig/math.ts";
import { remembered } from "../../rig/remembered.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { median } from "../../rig/standing/moments.ts";
import { centre } from "../../rig/standing/posture.ts";
import { readBody } from "../body/read-body.ts";
import { isNotForward, isOffTheFloor } from "./clip-kinds.ts";
import { degreesBetween, type Figure, figureOf, footHeight, LYING, riseOf, tiltOf, UPRIGHT } from "./figure.ts";
import { badFit, heightInWords, lengthInWords } from "./fit-words.ts";
import { measureOwnClips, movingAnimations, type OwnClip } from "./measure-own.ts";
import { sizeOf } from "../guess/size.ts";
import type { Stance } from "../guess/stance.ts";

export const UPS = Object.keys(documentFields.up.options) as Up[];
export const FACINGS = Object.keys(documentFields.facing.options) as Facing[];

/** In degrees. */
const SIDEWAYS = 60;
/** In metres. */
const [SMALLEST, LARGEST] = [0.02, 50];
/** How high, in legs, the lowest joint of a planted foot may be. Many feet have none below the ankle. */
const [LOWEST_JOINT, HIGHEST_JOINT] = [-0.2, 0.45];

const UP: Vector3 = [0, 1, 0];
const FORWARD: Vector3 = [0, 0, 1];

/** The stance under which a direction, as it is under another, is nearest to a goal. */
function bestFor(direction: Vector3, goal: Vector3, stance: Stance, others: readonly Stance[]) {
  const tried = others.map((other) => {
    const turn = multiply(uprightRotation(other), conjugate(uprightRotation(stance)));
    return { ...other, degrees: degreesBetween(rotate(turn, direction), goal) };
  });
  return tried.sort((a, b) => a.degrees - b.degrees)[0]!;
}

/** Most of its time counts, so a fall or a roll changes nothing. A body that stands may have a clip or two that lie. */
function checkUp(
  stance: Stance,
  { frame, standing, isBuilt }: Figure,
  clips: readonly OwnClip[],
): Diagnostic | undefined {
  const played = clips.filter(({ name }) => !isOffTheFloor(name));
  const stands = !isBuilt && tiltOf(standing, frame) < LYING;
  if (stands && played.length <= 2) return undefined;
  const poses = played.length > 0 ? played.flatMap((clip) => clip.poses) : [standing];
  const tilt = median(poses.map((pose) => tiltOf(pose, frame)));
  const rise = poses.map((pose) => riseOf(pose, frame)).reduce(plus);
  const { up, degrees } = bestFor(
    rise,
    UP,
    stance,
    UPS.map((each) => ({ ...stance, up: each })),
  );
  if (tilt < LYING || degrees > UPRIGHT) return undefined;
  return badFit(["up"], `The character lies down, ${Math.round(tilt)}° from upright. Set Up to ${up}.`);
}

/** The ways that the clips which should go forward do go. */
function gaitsOf(clips: readonly OwnClip[]): Vector3[] {
  return clips.flatMap(({ name, travel }) => (travel && !isNotForward(name) && !isOffTheFloor(name) ? [travel] : []));
}

function checkFacing(rig: Rig, stance: Stance, { top }: Figure, clips: readonly OwnClip[]): Diagnostic | undefined {
  const [gaits, body] = [gaitsOf(clips), readBody(rig)];
  const built = body.doubts.length === 0 ? [rotate(top.r, body.forward)] : [];
  const directions = gaits.length > 0 ? gaits : built;
  const off = Math.min(...directions.map((direction) => degreesBetween(direction, FORWARD)));
  if (directions.length === 0 || off < SIDEWAYS) return undefined;
  // A clip that was not played may be the one that goes forward.
  const isBuiltForward = built.some((direction) => degreesBetween(direction, FORWARD) < SIDEWAYS);
  if (isBuiltForward && clips.length < movingAnimations(rig).length) return undefined;
  const { facing } = bestFor(
    directions[0]!,
    FORWARD,
    stance,
    FACINGS.map((each) => ({ ...stance, facing: each })),
  );
  if (facing === stance.facing) return undefined;
  const way = `${gaits.length > 0 ? "walks" : "faces"} ${off > 135 ? "backward" : "sideways"}`;
  return badFit(["facing"], `The character ${way}, ${Math.round(off)}° from forward. Set Facing to ${facing}.`);
}

/** An upright biped is held to the floor, and so is any body that walks. Others may hover or swim all their lives. */
function checkFloor(rig: Rig, figure: Figure, clips: readonly OwnClip[], scale: number): Diagnostic | undefined {
  const { frame, standing, leg } = figure;
  const trunk = minus(centre(standing, frame.arms), centre(standing, frame.thighs));
  const isBiped = frame.arms.length >= 2 && degreesBetween(trunk, UP) <= UPRIGHT;
  if (!isBiped && !clips.some(({ name, travel }) => travel && !isOffTheFloor(name))) return undefined;
  const grounded = clips
    .filter(({ name }) => !isOffTheFloor(name))
    .map(({ poses }) => poses.filter((pose) => tiltOf(pose, frame) < LYING))
    .filter(({ length }) => length > 0);
  const heights = (grounded.length > 0 ? grounded : [[standing]]).map((poses) =>
    Math.min(...poses.map((pose) => footHeight(rig, pose, frame))),
  );
  if (heights.some((height) => height > LOWEST_JOINT * leg && height < HIGHEST_JOINT * leg)) return undefined;
  const nearest = heights.sort((a, b) => Math.abs(a) - Math.abs(b))[0]!;
  const fix = "Export it standing on the origin, or allow for that where the game places it.";
  return badFit(["character"], `The character's feet stay ${heightInWords(nearest * scale)}. ${fix}`);
}

function check(rig: Rig, stance: Stance, scale: number): Diagnostic[] {
  const figure = figureOf(rig, stance);
  if (!figure) return [];
  const clips = measureOwnClips(rig, figure);
  const size = sizeOf(rig) * scale;
  const message = `The character is ${lengthInWords(size)} across. Set Scale to the metres in one unit of its file.`;
  const posture =
    checkUp(stance, figure, clips) ?? checkFacing(rig, stance, figure, clips) ?? checkFloor(rig, figure, clips, scale);
  return [...(size < SMALLEST || size > LARGEST ? [badFit(["scale"], message)] : []), ...(posture ? [posture] : [])];
}

const checks = remembered<readonly Diagnostic[]>();

export function checkCharacter(rig: Rig, { up, facing }: Stance, scale: number): readonly Diagnostic[] {
  return checks(rig, [up, facing, scale], () => check(rig, { up, facing }, scale));
}
