import { asList, getKey, type JsonObject, withKey } from "./json.ts";
import { type Model, type NodeId, type Note, newNodeId, noteColors } from "./model.ts";

function readNote(stored: unknown, ids: ReadonlyMap<string, NodeId>): Note | undefined {
  const [kind, path, text] = ["kind", "container", "text"].map((key) => getKey(stored, key));
  const container = typeof path === "string" ? ids.get(path) : undefined;
  const color = noteColors.find((each) => each === getKey(stored, "color"));
  const box = asList(getKey(stored, "box"));
  if ((kind !== "group" && kind !== "comment") || container === undefined || typeof text !== "string" || !color)
    return undefined;
  if (box.length !== 4 || !box.every(Number.isFinite)) return undefined;
  const [x, y, width, height] = box as [number, number, number, number];
  return width > 0 && height > 0 ? { kind, container, text, color, x, y, width, height } : undefined;
}

/**
 * Takes the notes out of a document's `layout`, given each node's id by its path. An entry that cannot be read stays
 * in the layout, to be written back as it was.
 */
export function readNotes(layout: JsonObject, ids: ReadonlyMap<string, NodeId>): Pick<Model, "notes" | "layout"> {
  const notes = new Map<NodeId, Note>();
  const unread: unknown[] = [];
  for (const stored of asList(layout.notes)) {
    const note = readNote(stored, ids);
    if (note) notes.set(newNodeId(), note);
    else unread.push(stored);
  }
  return { notes, layout: notes.size > 0 ? withKey(layout, "notes", unread.length > 0 ? unread : undefined) : layout };
}

/** The model's layout with its notes put back, less those of containers that are gone. */
export function writeNotes({ notes, layout }: Model, paths: ReadonlyMap<NodeId, string>): JsonObject {
  const stored = [...notes.values()]
    .filter(({ container }) => paths.has(container))
    .map(({ kind, container, text, color, x, y, width, height }) => ({
      kind,
      container: paths.get(container),
      text,
      color,
      box: [x, y, width, height],
    }));
  return stored.length > 0 ? { ...layout, notes: [...stored, ...asList(layout.notes)] } : layout;
}
