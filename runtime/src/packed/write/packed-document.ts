import type { ClipData, GraphDocument } from "../../format/document.ts";
import { composeNames } from "../../format/spelling.ts";

type KeptClips = ReadonlyMap<string, { readonly name: string; readonly runs: boolean }>;

/**
 * Drops what says where a clip's keys come from. The other settings that are baked into them have no effect on a packed
 * clip, and stay for `fitGraph`, which bakes them again for another body.
 */
function withoutSource(clip: ClipData, kept: KeptClips): ClipData {
  const { closeLoop, additive, events, markers, curves, velocity, turnRate, captureHeight } = clip;
  const losesReference = typeof additive === "object" && !kept.get(additive.clip)?.runs;
  return {
    closeLoop,
    additive: losesReference ? "bind" : additive,
    events,
    markers,
    curves,
    velocity,
    turnRate,
    captureHeight,
  };
}

/**
 * A document that plays packed clips.
 *
 * @param kept By id, those of its clips that are packed, with their packed names.
 * @param played The ids that the nodes of all the documents name.
 */
export function withPackedClips(given: GraphDocument, kept: KeptClips, played: ReadonlySet<string>): GraphDocument {
  const { skeletons: _, clips: declared = {}, clipSets = {}, ...rest } = composeNames(given, () => {});
  const clips = new Map<string, ClipData>();
  const curvesLeftOut: string[] = [];
  for (const [id, clip] of Object.entries(declared)) {
    const animation = kept.get(id)?.name;
    if (animation === undefined) curvesLeftOut.push(...Object.keys(clip.curves ?? {}));
    else clips.set(id, { ...withoutSource(clip, kept), animation });
  }
  // The game may read a curve that no clip plays yet, so its name stays, with no keys.
  const [first] = kept;
  if (first && curvesLeftOut.length > 0) {
    const clip = clips.get(first[0]);
    const curves = { ...Object.fromEntries(curvesLeftOut.map((name) => [name, []])), ...clip?.curves };
    clips.set(first[0], { ...clip, animation: first[1].name, curves });
  }
  const sets = Object.entries(clipSets).map(([name, table]) => {
    return [name, Object.fromEntries(Object.entries(table).filter(([id]) => played.has(id)))] as const;
  });
  return { ...rest, clips: Object.fromEntries(clips), ...(sets.length > 0 && { clipSets: Object.fromEntries(sets) }) };
}
