import { commandSections } from "../../state/page/commands.ts";
import { useDialog } from "../../state/page/dialogs.ts";
import { Dialog } from "../../ui/popups/dialog.tsx";
import { Keys } from "./keys.tsx";

/** What the mouse does, by where: each row is a result and its gestures. Keys come from the table of commands. */
const gestures: Readonly<Record<string, readonly (readonly [does: string, ...how: string[]])[]>> = {
  "Mouse on the canvas": [
    ["Zoom", "Wheel"],
    ["Pan", "Middle-drag", "Right-drag", "Space+drag"],
    ["Select with a box", "Drag"],
    ["Add to the selection", "Shift+click"],
    ["Add a node, or open a menu", "Right-click"],
    ["Enter a tree or a machine", "Double-click"],
    ["Make a wire", "Drag pin to pin"],
    ["Add a node that fits", "Drag pin to canvas"],
    ["Insert a node", "Drop it on a wire"],
    ["Break a wire or a transition", "Alt+click"],
    ["Make a transition", "Drag from a state's rim"],
    ["Use a clip or a parameter", "Drag it in"],
    ["Cancel a drag", "Escape"],
  ],
  "Mouse in the viewport": [
    ["Orbit", "Drag"],
    ["Pan", "Right-drag"],
    ["Zoom", "Wheel"],
  ],
};

export function ShortcutSheet() {
  const dialog = useDialog("shortcuts");
  const keyed = commandSections().map(({ title, listed }) => ({
    title,
    rows: listed.filter(({ keys }) => keys?.length),
  }));
  const mouse = Object.entries(gestures).map(([title, rows]) => ({
    title,
    rows: rows.map(([label, ...keys]) => ({ label, keys })),
  }));
  return (
    <Dialog {...dialog} title="Keys and gestures" size="wide">
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It may scroll, and the keyboard must reach it. */}
      <div className="shortcut-sheet" tabIndex={0}>
        {[...keyed, ...mouse]
          .filter(({ rows }) => rows.length > 0)
          .map(({ title, rows }) => (
            <section key={title}>
              <h3>{title}</h3>
              <dl>
                {rows.map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      <Keys keys={keys} />
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
      </div>
    </Dialog>
  );
}
