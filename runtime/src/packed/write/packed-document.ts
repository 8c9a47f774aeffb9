import type { ClipData, GraphDocument } from "../../format/document.ts";
import { composeNames } from "../../format/spelling.ts";

/** All but the settings that are in the keys once they are packed. */
function withoutBakedSettings({ additive, events, markers, curves }: ClipData): ClipData {
  return { additive: additive && "bind", events, markers, curves };
}

/**
 * A document that plays packed clips.
 *
 * @param names The packed name of each of its clips that is kept, by id.
 * @param played The ids that the nodes of all the documents name.
 */
export function withPackedClips(
  given: GraphDocument,
  names: ReadonlyMap<string, string>,
  played: ReadonlySet<string>,
): GraphDocument {
  const { skeletons: _, clips: declared = {}, clipSets = {}, ...rest } = composeNames(given, () => {});
  const clips = new Map<string, ClipData>();
  const curvesLeftOut: string[] = [];
  for (const [id, clip] of Object.entries(declared)) {
    const animation = names.get(id);
    if (animation === undefined) curvesLeftOut.push(...Object.keys(clip.curves ?? {}));
    else clips.set(id, { ...withoutBakedSettings(clip), animation });
  }
  // The game may read a curve that no clip plays yet, so its name stays, with no keys.
  const [first] = names;
  if (first && curvesLeftOut.length > 0) {
    const clip = clips.get(first[0]);
    const curves = { ...Object.fromEntries(curvesLeftOut.map((name) => [name, []])), ...clip?.curves };
    clips.set(first[0], { ...clip, animation: first[1], curves });
  }
  const sets = Object.entries(clipSets).map(([name, table]) => {
    return [name, Object.fromEntries(Object.entries(table).filter(([id]) => played.has(id)))] as const;
  });
  return { ...rest, clips: Object.fromEntries(clips), ...(sets.length > 0 && { clipSets: Object.fromEntries(sets) }) };
}
