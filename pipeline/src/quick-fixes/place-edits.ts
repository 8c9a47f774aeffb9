import { withSettings } from "../document/edits/settings.ts";
import { asList, asObject, getKey, withKey, withRenamedKey } from "../document/json.ts";
import type { Problem } from "../document/locate.ts";
import type { Edit, Model } from "../document/model.ts";
import { updateData } from "../document/nodes/update-nodes.ts";

type Path = Problem["place"];
type Where = Pick<Problem, "node" | "path" | "place">;

const isInNode = ({ path }: Where) => path[0] === "root";

function inside(value: unknown, key: string | number): unknown {
  return typeof key === "number" ? asList(value)[key] : getKey(value, key);
}

/** What the document holds at a problem's place. */
export function valueAt(where: Where, model: Model): unknown {
  return where.place.reduce(inside, isInNode(where) ? model.nodes.get(where.node)?.data : model.settings);
}

function changed(value: unknown, [key, ...rest]: Path, change: (value: unknown) => unknown): unknown {
  if (key === undefined) return change(value);
  const inner = changed(inside(value, key), rest, change);
  if (typeof key === "string") return withKey(value, key, inner);
  return inner === undefined ? asList(value).toSpliced(key, 1) : asList(value).with(key, inner);
}

function changeAt(where: Where, change: (value: unknown) => unknown): Edit {
  if (isInNode(where)) return updateData(where.node, (data) => changed(data, where.place, change));
  return (model) => withSettings(model, asObject(changed(model.settings, where.place, change)));
}

/** Undefined removes the key or the list's item. */
export function setAt(where: Where, value: unknown): Edit {
  return changeAt(where, () => value);
}

/** The place of another key of the same object. */
export function beside(where: Where, key: string): Where {
  return { ...where, place: where.place.with(-1, key) };
}

export function renameKeyAt(where: Where, key: string): Edit {
  const owner = { ...where, place: where.place.slice(0, -1) };
  return changeAt(owner, (object) => withRenamedKey(object, String(where.place.at(-1)), key));
}
