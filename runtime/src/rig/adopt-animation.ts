import type { Animation, Rig, Track } from "./rig.ts";

/** An animation with the rig of the file that it comes from. */
export interface AnimationSource {
  readonly rig: Rig;
  readonly animation: Animation;
}

function indicesByName(items: readonly { name: string }[]): Map<string, number[]> {
  const indices = new Map<string, number[]>();
  for (const [index, { name }] of items.entries()) indices.set(name, [...(indices.get(name) ?? []), index]);
  return indices;
}

/** An animation's tracks, aimed at the joints and morphs of the same names in another rig. The rest are dropped. */
export function adoptTracks(rig: Rig, source: AnimationSource): readonly Track[] {
  if (source.rig === rig) return source.animation.tracks;
  const joints = indicesByName(rig.joints);
  const morphs = indicesByName(rig.morphs);
  return source.animation.tracks.flatMap((track) => {
    const targets =
      track.channel === "morph"
        ? morphs.get(source.rig.morphs[track.target]!.name)
        : joints.get(source.rig.joints[track.target]!.name);
    return (targets ?? []).map((target) => ({ ...track, target }));
  });
}
