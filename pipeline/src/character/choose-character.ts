import type { Rig } from "@animgraph/runtime";
import { isSameSkeleton } from "@animgraph/runtime/fit";
import { fileTitle, type RigFile } from "../clips/clip-names.ts";
import { movingAnimations } from "./add-clips.ts";

const BODY_WORDS = /character|body|avatar|model|mesh|skin|hero|bot\b|[ta][-_ ]?pose/i;

/** In falling order of weight. A file that was exported for one clip has exactly one. */
function signsOfBody({ path, rig }: RigFile): number[] {
  const clips = movingAnimations(rig).length;
  const signs = [rig.hasMesh, rig.skins.length > 0, clips === 0, BODY_WORDS.test(fileTitle(path)), clips > 1];
  return [...signs.map(Number), rig.joints.length];
}

function likelier(a: RigFile, b: RigFile): number {
  const others = signsOfBody(b);
  return (
    signsOfBody(a)
      .map((sign, index) => (others[index] ?? 0) - sign)
      .find((lead) => lead !== 0) ?? 0
  );
}

/** Which of some files that came together is the character. Undefined if all give clips to the present one. */
export function chooseCharacter<File extends RigFile>(
  files: readonly File[],
  present: Rig | undefined,
): File | undefined {
  const bodies = files.filter(({ rig }) => rig.hasMesh);
  if (bodies.length === 0) return files.every(({ rig }) => rig.animations.length === 0) ? files[0] : undefined;
  // Mixamo puts the skin in every clip's file unless it is told not to.
  const isClipOfPresent = ({ rig }: RigFile) =>
    present !== undefined && movingAnimations(rig).length === 1 && isSameSkeleton(present, rig);
  if (files.length > 1 && bodies.every(isClipOfPresent)) return undefined;
  return bodies.toSorted(likelier)[0];
}
