import { withKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";

/** The names of the meshes that the viewport leaves out, from `layout.hiddenMeshes`. */
export function hiddenMeshesOf({ layout }: Pick<Model, "layout">): string[] {
  const { hiddenMeshes } = layout;
  return Array.isArray(hiddenMeshes) ? hiddenMeshes.filter((name) => typeof name === "string") : [];
}

export function setMeshShown(name: string, isShown: boolean): Edit {
  return (model) => {
    const others = hiddenMeshesOf(model).filter((each) => each !== name);
    const hidden = isShown ? others : [...others, name].sort();
    return { ...model, layout: withKey(model.layout, "hiddenMeshes", hidden.length > 0 ? hidden : undefined) };
  };
}
