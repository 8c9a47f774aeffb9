import type { DiagnosticCode } from "@animgraph/runtime";
import { openClip } from "../clips/store.ts";
import { clipNodesBehind, makeClipsAdditive, subtractBindPose } from "../document/edits/make-additive.ts";
import { asList, getKey } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import { type Model, newNodeId } from "../document/model.ts";
import { edit } from "../document/store.ts";
import { fillMirrorPairs } from "../mirror/fill-command.ts";

export interface Cure {
  readonly label: string;
  readonly run: () => void;
}

/** What the node's data holds at the problem's place. */
function valueAt({ node, place }: Problem, model: Model): unknown {
  const inside = (value: unknown, key: string | number) =>
    typeof key === "number" ? asList(value)[key] : getKey(value, key);
  return place.reduce(inside, model.nodes.get(node)?.data);
}

const CURES: Partial<Record<DiagnosticCode, (problem: Problem, model: Model) => Cure[]>> = {
  "not-additive": ({ node, place }, model) => {
    const input = { node, port: String(place[1]) };
    const clips = { label: "Make its clips additive", run: () => edit(makeClipsAdditive(input)) };
    const subtract = {
      label: "Subtract the bind pose",
      run: () => edit(subtractBindPose(input, newNodeId(), newNodeId())),
    };
    return clipNodesBehind(model, input).length > 0 ? [clips, subtract] : [subtract];
  },
  "no-mirror-pairs": () => [{ label: "Fill pairs from names", run: fillMirrorPairs }],
  "no-markers": (problem, model) => {
    const clip = valueAt(problem, model);
    if (typeof clip !== "string") return [];
    return [{ label: `Find foot contacts in ${clip}`, run: () => openClip(clip, { findContacts: true }) }];
  },
};

/** What the editor can do about a problem, the likeliest first. */
export function curesFor(problem: Problem, model: Model): Cure[] {
  return CURES[problem.code]?.(problem, model) ?? [];
}
