import { limits } from "@animgraph/runtime/authoring";
import { checkSize } from "../files/check-size.ts";
import type { Hierarchy } from "./check-hierarchy.ts";
import { type Line, quote, readNumber, refuseLine, wordsOf } from "./lines.ts";

export interface Motion {
  readonly secondsPerFrame: number;
  /** Each is a line of as many numbers as there are channels. */
  readonly frames: readonly string[];
  readonly warnings: readonly string[];
}

const KEY_BYTES = { time: 4, position: 12, rotation: 16 };
/** More than a joint's node, bind matrix and channels take in a .glb. */
const BYTES_PER_JOINT = 1024;
const [SHORTEST_FRAME, LONGEST_FRAME] = [1e-5, 3600];

/** Of the .glb that it becomes. */
function modelBytes({ joints }: Hierarchy, frames: number): number {
  const bytesOf = (kind: "position" | "rotation") =>
    KEY_BYTES[kind] * joints.filter(({ channels }) => channels?.some((each) => each.endsWith(kind))).length;
  return frames * (KEY_BYTES.time + bytesOf("position") + bytesOf("rotation")) + joints.length * BYTES_PER_JOINT;
}

function readField(name: string, line: Line | undefined, before: Line): number {
  if (!line)
    refuseLine(before, `is the last, and “${name}:” should follow`, "Copy, download or export the file again.");
  const [label = "", value = ""] = line.text.split(":");
  if (wordsOf(label).join(" ").toLowerCase() !== name.toLowerCase()) {
    refuseLine(line, `has ${quote(line.text)} in place of “${name}:”`);
  }
  return readNumber(value.trim(), line);
}

/** Checks the lines after `start`, which says MOTION. The frames that are there count, whatever number is declared. */
export function checkMotion(start: Line, lines: readonly Line[], hierarchy: Hierarchy, endsLine: boolean): Motion {
  const { joints } = hierarchy;
  const [countLine, timeLine] = lines;
  const declared = readField("Frames", countLine, start);
  const secondsPerFrame = readField("Frame Time", timeLine, countLine!);
  const frames = lines.slice(2);
  const most = Math.max(declared, frames.length);
  const what = `The motion of ${most.toLocaleString("en")} frames (line ${countLine!.number})`;
  checkSize(what, most * joints.length * (KEY_BYTES.position + KEY_BYTES.rotation), limits.decodedClipBytes);
  checkSize(what, modelBytes(hierarchy, most), limits.modelBytes);
  if (frames.length > 1 && (secondsPerFrame < SHORTEST_FRAME || secondsPerFrame > LONGEST_FRAME)) {
    refuseLine(timeLine!, `has a Frame Time of ${secondsPerFrame}`, "Give it in seconds, such as 0.033333.");
  }

  const warnings: string[] = [];
  const channels = joints.reduce((sum, joint) => sum + (joint.channels?.length ?? 0), 0);
  const last = frames.at(-1);
  // A cut inside the line's last number shows only in the missing line break and frames.
  if (last && (wordsOf(last.text).length < channels || (!endsLine && frames.length < declared))) {
    if (frames.length > 1) warnings.push(`Line ${frames.pop()!.number} is cut off, so its frame is left out.`);
  }
  for (const line of frames) {
    const words = wordsOf(line.text);
    for (const word of words) readNumber(word, line);
    if (words.length !== channels) refuseLine(line, `has ${words.length} numbers for ${channels} channels`);
  }
  if (frames.length + warnings.length < declared) {
    const counts = `Line ${countLine!.number} declares ${declared} frames, and the file holds ${frames.length}.`;
    warnings.push(`${counts} If the clip ends early, copy or export the file again.`);
  }
  return { secondsPerFrame, frames: frames.map(({ text }) => text), warnings };
}
