import { withKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";

export const groundKinds = ["flat", "slope", "stairs"] as const;
export type GroundKind = (typeof groundKinds)[number];

/** What the character walks on in the editor, from `layout.ground`. */
export function groundOf({ layout }: Pick<Model, "layout">): GroundKind {
  return groundKinds.find((kind) => kind === layout.ground) ?? "flat";
}

export function setGround(kind: GroundKind): Edit {
  return (model) => {
    const layout = withKey(model.layout, "ground", kind === "flat" ? undefined : kind);
    return layout === model.layout ? model : { ...model, layout };
  };
}
