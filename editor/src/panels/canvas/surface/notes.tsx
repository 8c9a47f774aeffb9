// oxlint-disable jsx-a11y/no-noninteractive-tabindex, jsx-a11y/no-noninteractive-element-interactions -- Like a node, a note takes the focus and is moved by keys.
import {
  carriedBy,
  changeNote,
  placeBoxes,
  removeNote,
  shifted,
} from "@animgraph/pipeline/document/edits/layout/notes.ts";
import { type Edit, type NodeId, type Note, noteColors, type Point } from "@animgraph/pipeline/document/model.ts";
import { useReactFlow, useViewportStore, ViewportPortal } from "@xyflow/react";
import { Trash2 } from "lucide-react";
import { type KeyboardEvent, memo, type PointerEvent, useState } from "react";
import { startRenamingNode, stopRenaming, useOpened } from "../../../state/opened.ts";
import { selectNodes } from "../../../state/select.ts";
import { currentModel, currentProject, currentSelection, edit, useModel } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { useDrag } from "../../../ui/use-drag.ts";
import { GRID, snapped } from "./tool-store.ts";
import "./notes.css";

const LEAST_SIZE = { width: 100, height: 40 };
const KIND_NAMES = { group: "Group", comment: "Comment" } as const;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -GRID, y: 0 },
  ArrowRight: { x: GRID, y: 0 },
  ArrowUp: { x: 0, y: -GRID },
  ArrowDown: { x: 0, y: GRID },
};

interface NoteProps {
  readonly id: NodeId;
  readonly note: Note;
}

/** A container's groups and comments, drawn behind its nodes. They are no nodes, so a selection box passes them by. */
export const Notes = memo(function Notes({ container }: { readonly container: NodeId }) {
  const notes = useModel(({ notes }) => notes);
  return (
    <ViewportPortal>
      {[...notes].map(([id, note]) => note.container === container && <NoteBox key={id} id={id} note={note} />)}
    </ViewportPortal>
  );
});

/** Pixels that the pointer may stray in a click. */
const THRESHOLD = 3;

/**
 * Props that make an element draggable as one undo step. `begin` is called as the button goes down, and returns the
 * edit for each distance dragged, in the graph's units.
 */
function useNoteDrag(begin: () => (by: Point) => Edit) {
  const flow = useReactFlow();
  const pointOf = ({ clientX, clientY }: PointerEvent) =>
    flow.screenToFlowPosition({ x: clientX, y: clientY }, { snapToGrid: false });
  return useDrag<{ from: Point; editFor: (by: Point) => Edit; takeBack?: () => void }>()({
    slack: THRESHOLD,
    begin: (event) => (event.target === event.currentTarget ? { from: pointOf(event), editFor: begin() } : undefined),
    move(drag, event) {
      const [{ from, editFor }, { x, y }] = [drag.start, pointOf(event)];
      const { document } = currentProject();
      const before = document.getState();
      // Unlike an undo, this leaves nothing to redo, and keeps what there was to redo.
      if (before.gesture !== drag) drag.start.takeBack = () => document.setState(before);
      edit(editFor({ x: x - from.x, y: y - from.y }), drag);
    },
    cancel: (drag) => currentProject().document.getState().gesture === drag && drag.start.takeBack?.(),
  });
}

function mover({ id, note }: NoteProps) {
  const carried = carriedBy(currentModel(), id);
  return ({ x, y }: Point) =>
    placeBoxes(shifted(carried, { x: snapped(note.x + x) - note.x, y: snapped(note.y + y) - note.y }));
}

function resizer({ id, note }: NoteProps) {
  return ({ x, y }: Point) =>
    changeNote(id, {
      width: Math.max(snapped(note.x + note.width + x) - note.x, LEAST_SIZE.width),
      height: Math.max(snapped(note.y + note.height + y) - note.y, LEAST_SIZE.height),
    });
}

function actOnKey(event: KeyboardEvent, props: NoteProps) {
  if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey) return;
  // Select All leaves the focus on the note, but the keys are then meant for the nodes.
  if (currentSelection().nodes.size > 0) return;
  const arrow = ARROWS[event.key];
  if (arrow) edit((event.shiftKey ? resizer : mover)(props)(arrow));
  else if (event.key === "F2" || event.key === "Enter") startRenamingNode(props.id);
  else if (event.key === "Delete" || event.key === "x") edit(removeNote(props.id));
  else return;
  event.preventDefault();
}

function NoteBox(props: NoteProps) {
  const { id, note } = props;
  const { kind, text, color, x, y, width, height } = note;
  const isTyping = useOpened(({ renaming }) => renaming === id);
  const [isActive, setActive] = useState(false);
  const moving = useNoteDrag(() => mover(props));
  const resizing = useNoteDrag(() => resizer(props));
  return (
    <div
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- HTML has no element for a note.
      role="note"
      className="note"
      aria-label={`${KIND_NAMES[kind]}: ${text}`}
      tabIndex={0}
      data-kind={kind}
      data-color={color}
      style={{ left: x, top: y, width, height }}
      onFocus={() => {
        setActive(true);
        selectNodes([]);
      }}
      onBlur={({ currentTarget, relatedTarget }) => setActive(currentTarget.contains(relatedTarget))}
      onKeyDown={(event) => actOnKey(event, props)}
    >
      <div className="note-text" {...moving} onDoubleClick={() => startRenamingNode(id)}>
        {isTyping ? <NoteField {...props} /> : text}
      </div>
      <div className="note-grip" title="Drag to resize" {...resizing} />
      {isActive && <NoteTools {...props} />}
    </div>
  );
}

function takeFocus(field: HTMLTextAreaElement | null) {
  field?.focus({ preventScroll: true });
  field?.select();
}

/** Enter or leaving the field keeps the text, Escape gives it up, and Shift+Enter starts a line of a comment. */
function NoteField({ id, note }: NoteProps) {
  function leaveOnKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    const startsLine = event.shiftKey && note.kind === "comment";
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") event.currentTarget.value = note.text;
    else if (event.key !== "Enter" || startsLine) return;
    event.preventDefault();
    event.currentTarget.closest<HTMLElement>(".note")?.focus({ preventScroll: true });
  }
  function commit({ value, scrollHeight }: HTMLTextAreaElement) {
    const height = note.kind === "comment" ? Math.max(note.height, scrollHeight) : note.height;
    if (value !== note.text) edit(changeNote(id, { text: value, height }));
    stopRenaming();
  }
  return (
    <textarea
      ref={takeFocus}
      aria-label={`${KIND_NAMES[note.kind]} text`}
      defaultValue={note.text}
      onKeyDown={leaveOnKey}
      onBlur={(event) => commit(event.currentTarget)}
    />
  );
}

function NoteTools({ id, note }: NoteProps) {
  const zoom = useViewportStore(({ transform }) => transform[2]);
  return (
    // Safari does not focus a clicked button, so the note would lose the focus, and these tools, before the click.
    <div
      className="note-tools"
      role="presentation"
      style={{ scale: 1 / zoom }}
      onMouseDown={(event) => event.preventDefault()}
    >
      {noteColors.map((color) => (
        <button
          key={color}
          type="button"
          className="note-swatch"
          data-color={color}
          aria-label={color}
          title={color}
          aria-pressed={color === note.color}
          onClick={() => edit(changeNote(id, { color }))}
        />
      ))}
      <IconButton icon={Trash2} label={`Delete ${KIND_NAMES[note.kind]}`} onClick={() => edit(removeNote(id))} />
    </div>
  );
}
