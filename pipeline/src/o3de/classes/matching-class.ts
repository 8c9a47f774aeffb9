import { clamp } from "@animgraph/runtime/authoring";
import { readSides } from "@animgraph/runtime/fit";
import type { Rule } from "../xml/read-fields.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { listedClips } from "./clip-rules.ts";
import type { NodeClass } from "./node-class.ts";

/** O3DE's schema is a list of features, each of one joint. The feet are those of a side, and the hip is the other. */
function featuredJoint(side: "left" | "right" | undefined): Rule {
  return (source) => {
    const features = source.get("featureSchema")?.list("features") ?? [];
    const names = features.flatMap(({ className }, at) =>
      /^Feature(Position|Velocity)$/.test(className) ? features[at]!.text("jointName") : [],
    );
    return names.find((name) => name !== "" && readSides(name)[0]?.side === side);
  };
}

function searchInterval(source: StoredObject): number | undefined {
  const frequency = source.number("lowestCostSearchFrequency");
  return frequency > 0 ? clamp(1 / frequency, 0.02, 1) : undefined;
}

export const matchingClass: NodeClass = {
  type: "motion-matching",
  attributes: {
    clips: listedClips,
    hip: featuredJoint(undefined),
    leftFoot: featuredJoint("left"),
    rightFoot: featuredJoint("right"),
    searchInterval,
    // O3DE stores this switch and does not show it, so it is never a choice.
    mirror: () => undefined,
  },
  // These tune its approximate search and its demonstration path.
  ignored: [
    "mirror",
    "sampleRate",
    "controlSplineMode",
    "pathRadius",
    "pathSpeed",
    "normalizeData",
    "featureScalerType",
    "featureMin",
    "featureMax",
    "clipFeatures",
    "maxKdTreeDepth",
    "minFramesPerKdTreeNode",
  ],
  inputs: [undefined, "facing"],
  advice: () =>
    "It follows a velocity here, and not a goal position: wire one into Velocity. A Facing of zero turns facing off. Of its features, only the hip and the feet carry over.",
};
