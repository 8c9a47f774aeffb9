import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { asList, getKey } from "@animgraph/pipeline/document/json.ts";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { PanAndZoom, Project } from "./project.ts";
import { NOTHING } from "./selection.ts";

/** Where the user was in a graph. Node ids do not outlast the page, so containers go by their paths. */
export interface Place {
  readonly container: string;
  readonly views: readonly (PanAndZoom & { readonly path: string })[];
}

export function placeIn(project: Project): Place {
  const paths = nodePaths(project.model);
  const views = [...project.views.getState()].flatMap(([id, { x, y, zoom }]) => {
    const path = paths.get(id);
    return path === undefined ? [] : [{ path, x, y, zoom }];
  });
  return { container: paths.get(project.selection.getState().container) ?? "", views };
}

/** Goes back to a stored place. Whatever in it makes no sense is passed over. */
export function returnTo(project: Project, place: unknown): void {
  const ids = new Map<unknown, NodeId>([...nodePaths(project.model)].map(([id, path]) => [path, id]));
  const views = new Map<NodeId, PanAndZoom>();
  for (const view of asList(getKey(place, "views"))) {
    const id = ids.get(getKey(view, "path"));
    const [x = NaN, y = NaN, zoom = NaN] = ["x", "y", "zoom"].map((key) => Number(getKey(view, key)));
    if (id !== undefined && Number.isFinite(x + y + zoom) && zoom > 0) views.set(id, { x, y, zoom });
  }
  const container = ids.get(getKey(place, "container"));
  if (container !== undefined) project.selection.setState({ ...NOTHING, container });
  project.views.setState(views, true);
}
