import type { Transform } from "../../rig/rig.ts";
import { TrackSet } from "../../rig/tracks.ts";
import type { Subject } from "./subject.ts";

/** The most needed first. */
const KINDS = [/walk/i, /idle/i, /run|jog|sprint|trot|gallop|fly|swim|slither/i];
const MOST_OF_A_KIND = 4;
const FRAMES = 24;

/** Frames of the character's own walks, runs and idles. A file with one clip, whatever its name, gives that one. */
export function everydayPoses({ rig, place }: Subject): Transform[][] {
  const { animations } = rig;
  // The shortest names are the plainest clips: "Walk" before "Walk_Crouched_Left".
  const byLength = animations.toSorted((a, b) => a.name.length - b.name.length);
  const named = KINDS.flatMap((kind) => byLength.filter(({ name }) => kind.test(name)).slice(0, MOST_OF_A_KIND));
  const clips = animations.length === 1 ? animations : [...new Set(named)];
  return clips.flatMap(({ tracks, duration }) => {
    const clip = new TrackSet(rig, tracks);
    return Array.from({ length: FRAMES }, (_, frame) =>
      place(rig.joints.map((__, joint) => clip.transformAt(joint, (duration * frame) / FRAMES))),
    );
  });
}
