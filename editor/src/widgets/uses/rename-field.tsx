import { type ComponentProps, type KeyboardEvent, useRef } from "react";
import { flushSync } from "react-dom";
import { TextField } from "../../ui/controls/text-field.tsx";
import "./uses.css";

/** A key handler that takes F2 from the canvas, for a thing that has the focus. */
export function onRenameKey(start: () => void) {
  return (event: KeyboardEvent) => {
    if (event.key !== "F2") return;
    event.preventDefault();
    start();
  };
}

interface RenameFieldProps extends ComponentProps<typeof TextField> {
  readonly onDone: () => void;
}

/** Stands in a list for a name. Enter and Escape hand the focus back to the row's `data-name` element. */
export function RenameField({ onDone, onCommit, ...field }: RenameFieldProps) {
  const name = useRef(field.value);
  const list = useRef<Element>(null);

  function commit(text: string) {
    name.current = text;
    onCommit(text);
  }

  function leave(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    flushSync(onDone);
    list.current?.querySelector<HTMLElement>(`[data-name="${CSS.escape(name.current)}"]`)?.focus();
  }

  return (
    <div
      className="rename-field"
      role="presentation"
      onFocus={({ currentTarget }) => (list.current = currentTarget.closest(".panel-scroll, .open-file"))}
      onBlur={onDone}
      onKeyDown={leave}
    >
      <TextField {...field} startFocused onCommit={commit} />
    </div>
  );
}
