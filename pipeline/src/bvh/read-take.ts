import { decodeText } from "@animgraph/runtime/authoring";
import type { Object3D, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { checkHierarchy, type Hierarchy } from "./check-hierarchy.ts";
import { checkMotion } from "./check-motion.ts";
import { linesOf, quote, refuseLine } from "./lines.ts";

/** In the file's units. */
export interface TakeJoint {
  readonly name: string;
  /** An earlier joint's index, or -1 for the root. */
  readonly parent: number;
  readonly offset: Vector3;
  /** A key for each frame, if the joint has such channels. */
  readonly translations: Float32Array<ArrayBuffer> | undefined;
  readonly rotations: Float32Array<ArrayBuffer> | undefined;
}

export interface Take {
  readonly joints: readonly TakeJoint[];
  readonly times: Float32Array<ArrayBuffer>;
  readonly warnings: readonly string[];
}

/** The parser makes objects for every key, and its time grows with the square of the lines, so it gets a few at once. */
const FRAMES_AT_ONCE = 256;
const AXES = ["X", "Y", "Z"];

function parse({ text }: Hierarchy, frames: readonly string[]) {
  return new BVHLoader().parse([text, "MOTION", `Frames: ${frames.length}`, "Frame Time: 1", ...frames].join("\n"));
}

function readJoints(hierarchy: Hierarchy, frames: readonly string[]): TakeJoint[] {
  const { bones } = parse(hierarchy, [restFrame(hierarchy)]).skeleton;
  const indices = new Map<Object3D | null, number>(bones.map((bone, index) => [bone, index]));
  const joints = hierarchy.joints.map(({ name, channels = [] }, index) => {
    const keys = (kind: string, size: number) =>
      frames.length > 0 && channels.some((each) => each.endsWith(kind))
        ? new Float32Array(size * frames.length)
        : undefined;
    const { parent, position: offset } = bones[index]!;
    const [translations, rotations] = [keys("position", 3), keys("rotation", 4)];
    return { name, parent: indices.get(parent) ?? -1, offset, translations, rotations };
  });
  for (let first = 0; first < frames.length; first += FRAMES_AT_ONCE) {
    for (const track of parse(hierarchy, frames.slice(first, first + FRAMES_AT_ONCE)).clip.tracks) {
      const { translations, rotations } = joints[Number.parseInt(track.name)]!;
      (track.name.endsWith("position") ? translations : rotations)?.set(track.values, first * track.getValueSize());
    }
  }
  return joints;
}

/** The parser needs a frame to give the skeleton, and skips a blank one. */
function restFrame({ joints }: Hierarchy): string {
  return ["0", ...joints.flatMap(({ channels = [] }) => channels.map(() => "0"))].join(" ");
}

/**
 * The parser adds position channels to the OFFSET, where most programs write them in its place. Bones tell which a file
 * means: read wrongly, they have twice their length or none.
 */
function positionsReplaceOffsets(joints: readonly TakeJoint[]): boolean {
  let [ifAdded, ifReplaced] = [0, 0];
  for (const { offset, translations } of joints.slice(1)) {
    if (!translations) continue;
    const written = offset.clone().fromArray(translations).sub(offset);
    ifAdded += written.length();
    ifReplaced += written.distanceTo(offset);
  }
  return ifReplaced <= ifAdded;
}

function subtractOffset({ offset, translations }: TakeJoint, channels: readonly string[] = []): void {
  for (const [axis, letter] of AXES.entries()) {
    if (!translations || !channels.includes(`${letter}position`)) continue;
    for (let at = axis; at < translations.length; at += 3) translations[at]! -= offset.getComponent(axis);
  }
}

export function readTake(bytes: Uint8Array): Take {
  const text = decodeText(bytes);
  const lines = linesOf(text);
  const [start, motionAt] = ["HIERARCHY", "MOTION"].map((word) =>
    lines.findIndex((line) => line.text.toUpperCase() === word),
  ) as [number, number];
  if (start < 0) refuseLine(lines[0]!, `has ${quote(lines[0]!.text)} in place of “HIERARCHY”`);
  if (motionAt < start) {
    refuseLine(lines.at(-1)!, "is the last, and no MOTION has begun", "Copy, download or export the file again.");
  }
  const hierarchy = checkHierarchy(lines.slice(start + 1, motionAt), lines[motionAt]!);
  const motion = checkMotion(lines[motionAt]!, lines.slice(motionAt + 1), hierarchy, /\s/.test(text.at(-1)!));
  const joints = readJoints(hierarchy, motion.frames);
  if (positionsReplaceOffsets(joints)) {
    for (const [index, joint] of joints.entries()) subtractOffset(joint, hierarchy.joints[index]!.channels);
  }
  const times = Float32Array.from(motion.frames, (_, frame) => frame * motion.secondsPerFrame);
  return { joints, times, warnings: motion.warnings };
}
