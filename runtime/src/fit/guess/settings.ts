import type { GraphDocument } from "../../format/document.ts";
import type { Rig } from "../../rig/rig.ts";
import { guessRootMotion } from "./root-motion.ts";
import { guessScale } from "./size.ts";
import { guessStance, stanceKeys } from "./stance.ts";

/** The keys of a document that describe its character. One whose default is right is left undefined. */
export type CharacterSettings = Pick<GraphDocument, "scale" | "up" | "facing" | "rootMotion">;

/** Guesses what stands a character upright, in metres and facing +Z, and which joint carries its root motion. */
export function guessSettings(rig: Rig): CharacterSettings {
  const scale = guessScale(rig);
  return { scale: scale === 1 ? undefined : scale, ...stanceKeys(guessStance(rig)), rootMotion: guessRootMotion(rig) };
}
