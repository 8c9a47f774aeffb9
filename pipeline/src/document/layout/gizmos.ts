import { getKey, withInnerKey } from "../json.ts";
import type { Edit, Model } from "../model.ts";

/** Whether a parameter's gizmo shows whatever is selected, from `layout.gizmos`. */
export function showsGizmo({ layout }: Pick<Model, "layout">, parameter: string): boolean {
  return getKey(layout.gizmos, parameter) === true;
}

export function setGizmo(parameter: string, isShown: boolean): Edit {
  return (model) => {
    const layout = withInnerKey(model.layout, "gizmos", parameter, isShown || undefined);
    return layout === model.layout ? model : { ...model, layout };
  };
}
