import type { Rig } from "@animgraph/runtime";
import { isSameSkeleton } from "@animgraph/runtime/fit";
import { animationTitle, fileTitle, type RigFile } from "../clips/clip-names.ts";
import { baseName } from "../files/paths.ts";
import { movingAnimations } from "./add-clips.ts";

const BODY_WORDS = /character|body|avatar|model|mesh|skin|hero|bot\b|[ta][-_ ]?pose/i;
const LIBRARY_WORDS = /anim(?!al|e)|motion|moves|mocap|library|clips/i;
const MOVE_WORDS = /idle|walk|run(?!ner)|jog|sprint|jump|attack|danc(?!er)|wav(e|ing)|turn|crouch|death|dying|@/i;

/** Such a file has exactly one clip, and is named after it. */
function isOneMove({ path, rig }: RigFile): boolean {
  const [only, ...others] = movingAnimations(rig);
  if (!only || others.length > 0) return false;
  return only.name === "mixamo.com" || animationTitle(only.name) === fileTitle(path) || MOVE_WORDS.test(baseName(path));
}

/** In falling order of weight. A library has more clips than the body that it is for. */
function signsOfBody(file: RigFile): number[] {
  const { rig } = file;
  const [clips, title] = [movingAnimations(rig).length, fileTitle(file.path)];
  const byName = [!LIBRARY_WORDS.test(title), BODY_WORDS.test(title)];
  const signs = [rig.hasMesh, rig.skins.length > 0, clips === 0, ...byName, !isOneMove(file)];
  return [...signs.map(Number), -clips, rig.joints.length];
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
