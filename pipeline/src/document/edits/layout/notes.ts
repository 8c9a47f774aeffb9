import { sameJson } from "../../json.ts";
import { boxesIn, holds } from "../../layout/boxes.ts";
import type { Box, Edit, Model, NodeId, Note, Point } from "../../model.ts";
import { moveNodes } from "../nodes.ts";

export function addNote(id: NodeId, note: Note): Edit {
  const [x, y, width, height] = [
    Math.round(note.x),
    Math.round(note.y),
    Math.round(note.width),
    Math.round(note.height),
  ];
  return (model) => {
    const rounded = { ...note, x, y, width, height };
    return sameJson(model.notes.get(id), rounded) ? model : { ...model, notes: new Map(model.notes).set(id, rounded) };
  };
}

export function changeNote(id: NodeId, change: Partial<Note>): Edit {
  return (model) => {
    const note = model.notes.get(id);
    return note ? addNote(id, { ...note, ...change })(model) : model;
  };
}

/** What a group holds stays. */
export function removeNote(id: NodeId): Edit {
  return (model) =>
    model.notes.has(id) ? { ...model, notes: new Map([...model.notes].filter(([each]) => each !== id)) } : model;
}

/** A note and all that moves with it, each where it lies now. */
export function carriedBy(model: Model, id: NodeId): [NodeId, Box][] {
  const note = model.notes.get(id);
  if (!note) return [];
  return [...boxesIn(model, note.container)].filter(
    ([each, box]) => each === id || (note.kind === "group" && holds(note, box)),
  );
}

/** Puts nodes and notes in these boxes. A node keeps its own size. */
export function placeBoxes(boxes: readonly (readonly [NodeId, Box])[]): Edit {
  return (model) =>
    boxes.reduce(
      (changed, [id, { x, y, width, height }]) => changeNote(id, { x, y, width, height })(changed),
      moveNodes(boxes.filter(([id]) => !model.notes.has(id)))(model),
    );
}

export function shifted(boxes: readonly (readonly [NodeId, Box])[], by: Point): [NodeId, Box][] {
  return boxes.map(([id, box]) => [id, { ...box, x: box.x + by.x, y: box.y + by.y }]);
}
