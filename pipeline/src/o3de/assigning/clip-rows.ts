import type { Rig } from "@animgraph/runtime";
import { animationOf, type FileRigs, fileOf, storedClip } from "../../clips/clip-data.ts";
import { likeness, significantWords } from "../../clips/name-likeness.ts";
import { animationTitle, fileTitle } from "../../clips/clip-names.ts";
import type { Model } from "../../document/model.ts";
import { usesIn } from "../../document/references/uses.ts";
import { fileKey } from "../../files/paths.ts";
import { MANNEQUIN_FILE } from "../../project/project-files.ts";

const LEAST_LIKENESS = 0.42;

/** An animation that a clip could play. */
export interface Candidate {
  /** Empty for the character's. */
  readonly file: string;
  readonly animation: string;
  readonly title: string;
  readonly seconds: number;
}

export interface ClipRow {
  readonly id: string;
  readonly current: Candidate | undefined;
  /** The animation whose name is most like the id, if any is. */
  readonly suggested: Candidate | undefined;
}

/** The character's animations, and then those of the clip files. */
export function animationsAmong(characterPath: string, character: Rig | undefined, files: FileRigs): Candidate[] {
  const others = Object.entries(files).filter(([, rig]) => rig !== character);
  return [["", character] as const, ...others].flatMap(([file, rig]) =>
    (rig?.animations ?? []).map(({ name, duration }) => ({
      file,
      animation: name,
      title: animationTitle(name) ?? fileTitle(file || characterPath),
      seconds: duration,
    })),
  );
}

/** A row for each clip that the graph plays. Only `suggestible` animations are suggested. */
export function clipRows(
  model: Model,
  { character, files }: { readonly character: Rig | undefined; readonly files: FileRigs },
  candidates: readonly Candidate[],
  suggestible = candidates,
): ClipRow[] {
  const named = suggestible.map((candidate) => {
    // A file of one animation is often named for it, whatever the animation is called.
    const isAlone = candidate.file !== "" && files[candidate.file]?.animations.length === 1;
    return {
      candidate,
      names: [candidate.title, ...(isAlone ? [fileTitle(candidate.file)] : [])].map(significantWords),
    };
  });

  function suggest(id: string): Candidate | undefined {
    const words = significantWords(id);
    let [best, most]: [Candidate | undefined, number] = [undefined, LEAST_LIKENESS];
    for (const { candidate, names } of named) {
      const isNamesake = candidate.title.toLowerCase() === id.toLowerCase();
      const score = isNamesake ? 2 : Math.max(...names.map((name) => likeness(words, name)));
      if (score > most) [best, most] = [candidate, score];
    }
    return best;
  }

  return [...new Set(usesIn(model, "clip").map(({ name }) => name))].sort().map((id) => {
    const stored = fileOf(storedClip(model.settings, id));
    const file = files[stored] === character ? "" : stored;
    const played = animationOf(model.settings, id, character, files)?.name;
    const current = candidates.find((each) => each.file === file && each.animation === played);
    return { id, current, suggested: suggest(id) };
  });
}

/** Whether it is left over from trying the graph on the built-in mannequin. */
export function isBorrowed({ file }: Candidate): boolean {
  return fileKey(file) === MANNEQUIN_FILE;
}
