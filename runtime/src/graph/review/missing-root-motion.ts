import { quote } from "../../format/diagnostics.ts";
import { SharedCache } from "../../pose/allocations.ts";
import { type ClipSource, withoutRetargeting } from "../../rig/clips/clip-source.ts";
import { bodyOf, findMovingJoint } from "../../rig/clips/find-moving-joint.ts";
import { identityOf } from "../../rig/identity.ts";
import type { Compilation } from "../compile/compilation.ts";
import { type ClipRecord, type Finding, type PoseRecord, takesPose } from "../compile/pose-record.ts";

/** The editor compiles after every edit, while the graph before it is still alive. */
const known = /* @__PURE__ */ new SharedCache<string, { readonly joint: number | undefined }>();

function loopedClips({ node, readers, clips }: PoseRecord): readonly ClipRecord[] {
  const setting = (name: string) =>
    node.wires.has(name) ? undefined : (node.literals.get(name) ?? node.attributes[name]);
  const isHeld = setting("loop") === false || setting("playSpeed") === 0 || setting("playbackSpeed") === 0;
  // A Slot plays its clips once, and a Motion that only lends its clip to a Motion Frame is never shown.
  if (isHeld || takesPose(node) || readers === 0) return [];
  // It makes its own root from the hips.
  if (node.type.type === "motion-matching") return [];
  return clips.filter(({ options }) => !options.keepTravel);
}

/** Without root motion, a loop that travels jumps back on every lap. One setting fixes them all, so it warns once. */
export function findMissingRootMotion({ records, extraction, correction, sources, report }: Compilation): Finding[] {
  if (extraction || report.hasErrorIn(["rootMotion"])) return [];
  const { rig, allocations } = sources;
  const body = bodyOf(rig);
  const seen = new Set<ClipSource>();
  const travelling = records.flatMap((record) =>
    loopedClips(record).flatMap(({ clip, place, options }) => {
      if (seen.has(clip.source)) return [];
      seen.add(clip.source);
      const source = options.skipRetargeting ? withoutRetargeting(clip.source) : clip.source;
      const key = JSON.stringify([identityOf(rig), source, correction], (name, value: unknown) =>
        name === "rig" || name === "animation" ? identityOf(value as object) : value,
      );
      const { joint } = known.get(key, allocations, () => ({ joint: findMovingJoint(rig, body, source, correction) }));
      return joint === undefined ? [] : { compilation: record.compilation, id: clip.id, place, joint };
    }),
  );
  const [first] = travelling;
  if (!first) return [];
  // It is measured in model space, so the lowest of the joints takes that of those above it too.
  const { name } = rig.joints[travelling.reduce((lowest, { joint }) => Math.max(lowest, joint), 0)]!;
  const message =
    `The clip ${quote(first.id)} travels, and the graph has no root motion, so the character jumps back on every loop. ` +
    `Set the joint of "rootMotion" to ${quote(name)}.`;
  return [{ compilation: first.compilation, code: "no-root-motion", path: first.place, message, suggestion: name }];
}
