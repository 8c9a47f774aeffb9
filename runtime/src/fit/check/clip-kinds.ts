// What a clip's name says of it.
import { spreadOver } from "../../rig/standing/moments.ts";

const OFF_THE_FLOOR = /jump|fall|air|fly|flight|hover|float|glid|swim|climb|hang|sit|lie|lying|driv|rid/i;
const LEAVES_THE_FLOOR = /run|jog|sprint|dodge|roll|hop|crawl/i;
const NOT_FORWARD = /back|bwd|reverse|straf|left|right|side|turn|dodge|(\b|_)[lrb](\b|_)/i;
const PLAINEST = [/walk/i, /idle|stand/i, /run|jog|trot/i];

export const isOffTheFloor = (name: string): boolean => OFF_THE_FLOOR.test(name);
export const leavesTheFloor = (name: string): boolean => LEAVES_THE_FLOOR.test(name);
export const isNotForward = (name: string): boolean => NOT_FORWARD.test(name);

/** A few of some clips: the likeliest to walk forward and to stand on the floor, and then others, evenly spread. */
export function plainest<Clip>(clips: readonly Clip[], nameOf: (clip: Clip) => string, count: number): Clip[] {
  const plain = clips.filter((clip) => !isOffTheFloor(nameOf(clip)) && !isNotForward(nameOf(clip)));
  const shortest = (pattern: RegExp) =>
    plain.filter((clip) => pattern.test(nameOf(clip))).sort((a, b) => nameOf(a).length - nameOf(b).length)[0] ?? [];
  const named = PLAINEST.flatMap(shortest);
  return [...new Set([...named, ...spreadOver(plain, count), ...spreadOver(clips, count)])].slice(0, count);
}
