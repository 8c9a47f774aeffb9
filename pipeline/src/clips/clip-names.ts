import type { Rig } from "@animgraph/runtime";
import { plainName } from "@animgraph/runtime/fit";
import { baseName } from "../files/paths.ts";

/** What exporters call an animation that nobody named. */
const MEANINGLESS =
  /^(mixamo\.com|(unreal |default )?take|(base ?)?layer|(armature)?action|anim(ation)?|animstack|scene|clip|motion|default|untitled|)[ ._]?\d*$/i;

/** `Walk` for `moves/Walk.glb`, and for `Hero@Walk.glb` as Unity's users name them. */
export function fileTitle(path: string): string {
  return (
    baseName(path)
      .replace(/\.\w+$/, "")
      .replace(/^.*@(?=.)/, "") || "Clip"
  );
}

/** An animation's name without its armature's, or undefined if it says nothing. */
export function animationTitle(name: string): string | undefined {
  const parts = plainName(name).split("|");
  return parts.slice(parts.length > 1 ? 1 : 0).findLast((part) => !MEANINGLESS.test(part));
}

export interface RigFile {
  readonly path: string;
  readonly rig: Rig;
}

export interface NamedClip {
  readonly path: string;
  readonly animation: string;
  readonly id: string;
}

/** An id for each animation that moves something, clear of those `taken` and of each other. */
export function nameClips(files: readonly RigFile[], taken: Iterable<string>): NamedClip[] {
  const found = files.flatMap(({ path, rig }) => {
    const animations = rig.animations.filter(({ tracks }) => tracks.length > 0);
    const isAlone = animations.length === 1;
    return animations.map(({ name }) => ({ path, animation: name, title: animationTitle(name), isAlone }));
  });
  const counts = new Map<string | undefined, number>();
  for (const { title, animation } of found) {
    for (const name of new Set([title, animation])) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const used = new Set(taken);
  return found.map(({ path, animation, title, isAlone }) => {
    const inner = title === undefined ? [] : [title, ...(isAlone ? [] : [animation])];
    const afterFile = isAlone || title === undefined ? fileTitle(path) : `${fileTitle(path)} ${title}`;
    let id = inner.find((name) => counts.get(name) === 1 && !used.has(name)) ?? afterFile;
    for (let number = 2; used.has(id); number++) id = `${afterFile} ${number}`;
    used.add(id);
    return { path, animation, id };
  });
}
