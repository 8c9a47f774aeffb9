import type { Transform } from "../../rig/rig.ts";
import { TrackSet } from "../../rig/tracks.ts";
import type { Subject } from "./subject.ts";

const EVERYDAY = /walk|run|jog|sprint|trot|gallop|idle|fly|swim|slither/i;
const MOST_CLIPS = 16;
const FRAMES = 24;

/** Frames of the character's own walks, runs and idles. A file with one clip, whatever its name, gives that one. */
export function everydayPoses({ rig, place }: Subject): Transform[][] {
  const { animations } = rig;
  const named = animations.filter(({ name }) => animations.length === 1 || EVERYDAY.test(name));
  // The shortest names are the plainest clips: "Walk" before "Walk_Crouched_Left".
  const clips = named.toSorted((a, b) => a.name.length - b.name.length).slice(0, MOST_CLIPS);
  return clips.flatMap(({ tracks, duration }) => {
    const clip = new TrackSet(rig, tracks);
    return Array.from({ length: FRAMES }, (_, frame) =>
      place(rig.joints.map((__, joint) => clip.transformAt(joint, (duration * frame) / FRAMES))),
    );
  });
}
